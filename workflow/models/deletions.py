"""What has been deleted and can still come back."""

from django.db import models
from django.utils import timezone

from corpus.models import Project, User


class Deletion(models.Model):
    """Deleted rows wait in `bin`, a hidden project, where no query of their own project can find them.

    A deleted project is its own bin.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="deletions")
    bin = models.OneToOneField(Project, models.CASCADE, related_name="bin_of")
    kind = models.CharField(max_length=8)
    name = models.TextField()
    cluster = models.BigIntegerField(null=True, help_text="The one that a deleted document was in")
    unlinked = models.JSONField(default=list, help_text="The ids of the changes that unlinked its concepts")
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
