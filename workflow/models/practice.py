"""Gold documents that newcomers may practise on, and their attempts."""

from django.db import models

from corpus.models import Document, User


class Exercise(models.Model):
    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="exercise")


class Attempt(models.Model):
    """The work is an annotation of `copy`, which lies outside the project. So nothing in the project can count it."""

    document = models.ForeignKey(Document, models.CASCADE, db_index=False, related_name="attempts")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    copy = models.OneToOneField(Document, models.CASCADE, related_name="copy_for")
    first_scores = models.JSONField(default=dict, help_text="For each layer, from before its gold was shown")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_attempt_each", fields=["document", "user"])]
