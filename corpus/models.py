"""Projects, people, documents and jobs."""

from typing import Any, ClassVar, Self

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models import Q
from django.utils import timezone

from corpus.fields import ExtraField, NamesField, SpansField, choices, one_of
from corpus.limits import MAX_ID_LENGTH
from corpus.record import CURATED, Split


class User(AbstractUser):
    class Meta:
        constraints = [models.CheckConstraint(name="curated_is_no_user", condition=~Q(username=CURATED))]


class ProjectManager(models.Manager[Any]):
    def get_queryset(self) -> Any:
        return super().get_queryset().filter(deleted=False)


class Project(models.Model):
    """`objects` leaves out deleted projects. So it does for memberships, which hides them from everyone."""

    name = models.CharField(max_length=100, unique=True)
    complex_events = models.BooleanField(default=True, help_text="Whether complex events are annotated")
    created_at = models.DateTimeField(auto_now_add=True)
    deleted = models.BooleanField(default=False)

    objects: ClassVar[models.Manager[Self]] = ProjectManager()
    with_deleted: ClassVar[models.Manager[Self]] = models.Manager()

    def __str__(self) -> str:
        return self.name


class Role(models.TextChoices):
    ADMIN = "admin"
    CURATOR = "curator"
    ANNOTATOR = "annotator"
    READER = "reader"


OVERSEERS = (Role.ADMIN, Role.CURATOR)


class MembershipManager(models.Manager[Any]):
    def get_queryset(self) -> Any:
        return super().get_queryset().filter(project__deleted=False)


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    objects: ClassVar[models.Manager[Self]] = MembershipManager()
    with_deleted: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_role_per_project", fields=["project", "user"]),
            models.CheckConstraint(name="role_is_known", condition=Q(role__in=Role.values)),
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.project}"


class JobState(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = (JobState.QUEUED, JobState.RUNNING)


class Job(models.Model):
    """The truth about background work. The broker only wakes workers."""

    kind = models.CharField(max_length=40)
    arguments = models.JSONField(default=dict)
    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="jobs")
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    subject = models.CharField(max_length=80, null=True, help_text="Waiting jobs with one subject are one job")
    inline = models.BooleanField(default=False, help_text="Run by a command, so no worker can take it over")
    state = models.CharField(max_length=10, choices=JobState, default=JobState.QUEUED)
    progress = models.FloatField(default=0)
    result = models.JSONField(null=True)
    error = models.TextField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    cancel_requested = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    heartbeat_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_waiting_job_per_subject", fields=["subject"], condition=Q(state="queued", attempts=0)
            )
        ]
        indexes = [
            models.Index(name="job_by_state", fields=["state", "kind"]),
            models.Index(name="job_by_subject", fields=["subject", "id"]),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class Import(models.Model):
    """What one import writes stays hidden until this row says that it is published."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="imports")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    name = models.TextField()
    published = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_import_at_a_time", fields=["project"], condition=Q(published=False))
        ]


class PublishedManager(models.Manager[Any]):
    def get_queryset(self) -> Any:
        return super().get_queryset().filter(Q(batch=None) | Q(batch__published=True))


class Importable(models.Model):
    """`objects` leaves out the rows of an import that is still running."""

    batch = models.ForeignKey(Import, models.RESTRICT, null=True, editable=False, related_name="+")

    objects: ClassVar[models.Manager[Self]] = PublishedManager()
    with_hidden: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True


class Document(Importable):
    """Its text never changes. `key` is the record's `id`."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="documents")
    key = models.CharField(max_length=MAX_ID_LENGTH)
    title = models.TextField(null=True)
    source = models.TextField(null=True)
    url = models.TextField(null=True)
    published = models.TextField(null=True, help_text="As it was given, perhaps with a time")
    published_on = models.DateField(null=True)
    language = models.TextField(null=True)
    split = models.CharField(max_length=5, choices=choices(Split), null=True, help_text="Its cluster's split wins")
    duplicate_of = models.CharField(max_length=MAX_ID_LENGTH, null=True, help_text="The key of the original")
    pruned = models.BooleanField(default=False, help_text="Taken out of a cluster, so no import puts it back")
    names_given = models.BooleanField(default=False)
    extra = ExtraField(null=True)
    sentences = SpansField()
    names = NamesField()
    text = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="document_key_is_unique", fields=["project", "key"]),
            one_of("split", Split, name="document_split_is_known"),
        ]
        indexes = [
            models.Index(name="document_in_order", fields=["project", "id"]),
            models.Index(
                name="copies_by_original", fields=["duplicate_of", "project"], condition=Q(duplicate_of__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return self.title or self.key
