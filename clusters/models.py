"""Clusters: articles on one story, within which events are linked across documents."""

from django.db import models
from django.utils import timezone
from msgspec import Struct

from corpus.fields import PackedField, choices, one_of
from corpus.limits import MAX_ID_LENGTH
from corpus.models import Document, Importable, Project, User
from corpus.record import Split


class Cluster(Importable):
    project = models.ForeignKey(Project, models.CASCADE, related_name="clusters")
    name = models.CharField(max_length=MAX_ID_LENGTH)
    imported_as = models.CharField(
        max_length=MAX_ID_LENGTH, null=True, help_text="Later imports find it by this name, also after renaming"
    )
    approved = models.BooleanField(default=False)
    split = models.CharField(max_length=5, choices=choices(Split), null=True)
    generated = models.BooleanField(default=False, help_text="As the builder made it, so a rebuild may replace it")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="cluster_name_is_unique", fields=["project", "name"]),
            one_of("split", Split, name="cluster_split_is_known"),
        ]

    def __str__(self) -> str:
        return self.name


class ClusterMember(Importable):
    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="membership")
    cluster = models.ForeignKey(Cluster, models.CASCADE, related_name="members")


class Candidate(models.Model):
    """An article that is offered to a cluster or, once `declined`, is never offered to it again."""

    cluster = models.ForeignKey(Cluster, models.CASCADE, db_index=False, related_name="candidates")
    document = models.ForeignKey(Document, models.CASCADE, related_name="candidacies")
    declined = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="candidate_once", fields=["cluster", "document"])]


class DocumentState(Struct, frozen=True):
    """`candidacies` says, by cluster, whether the document was declined there."""

    cluster: int | None
    duplicate_of: str | None
    pruned: bool
    split: str | None
    candidacies: dict[int, bool]


class ClusterState(Struct, frozen=True):
    name: str
    approved: bool
    assignments: tuple[int, ...]


class Snapshot(Struct, frozen=True):
    documents: dict[int, DocumentState]
    clusters: dict[int, ClusterState]


class SnapshotField(PackedField):
    holds = Snapshot


class ClusterChange(models.Model):
    """One step of pruning, and how to take it back."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="cluster_changes")
    step = models.JSONField()
    before = SnapshotField()
    after = SnapshotField()
    effects = models.JSONField(default=list, help_text="The ids of the changes that it made to annotations")
    undone = models.BooleanField(default=False)
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)


class StoredIndex(models.Model):
    """What the builder knows of a project's articles, so that it need not read them again."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="stored_index")
    file = models.FileField(upload_to="indexes")
