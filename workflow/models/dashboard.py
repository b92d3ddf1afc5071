"""What the dashboard has already counted. All of it can be counted again."""

from django.db import models

from corpus.fields import PackedField
from corpus.models import Project
from events.models import Annotation, StringsField


class CountsField(PackedField):
    holds = dict[str, int]


class Tally(models.Model):
    """The counts of one annotation at one version, and the time that went into it."""

    annotation = models.OneToOneField(Annotation, models.CASCADE, primary_key=True, related_name="tally")
    version = models.PositiveIntegerField()
    active_seconds = models.FloatField()
    counts = CountsField()
    concepts = StringsField(help_text="Those that it uses")


class DashboardSnapshot(models.Model):
    """The figures of a project that is too large to count while someone waits."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    counted_at = models.DateTimeField()
    figures = models.JSONField()
