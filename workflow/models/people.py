"""The links that let people in, and the attempts that did not."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from corpus.models import Project, Role, User


class Invitation(models.Model):
    """A link that works once: to join a project in a role or, without a role, to choose a new password."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=10, choices=Role, null=True)
    name = models.CharField(max_length=150, null=True, help_text="The only user name that it works for")
    digest = models.CharField(max_length=64, unique=True, help_text="Of the link's secret, which is not stored")
    created_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.CheckConstraint(name="reset_names_someone", condition=Q(role__isnull=False) | Q(name__isnull=False))
        ]


class FailedSignIn(models.Model):
    """In the database, so that all web processes count together. Names are hashed: people type passwords there."""

    name = models.CharField(max_length=64)
    origin = models.CharField(max_length=64, help_text="A known browser, or else a network address")
    known_browser = models.BooleanField()
    at = models.DateTimeField(default=timezone.now, db_index=True)
