"""What the machines of one installation tell and hand each other."""

from django.db import models


class Worker(models.Model):
    name = models.CharField(max_length=300, primary_key=True, help_text="Its machine and process")
    queues = models.JSONField()
    device = models.TextField(null=True, help_text="Known once it has loaded the encoder")
    seen_at = models.DateTimeField()


class StoredFile(models.Model):
    name = models.CharField(max_length=255, unique=True)
    size = models.BigIntegerField()


class FileChunk(models.Model):
    file = models.ForeignKey(StoredFile, models.CASCADE, related_name="chunks")
    data = models.BinaryField()
