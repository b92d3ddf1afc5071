"""Clusters: articles on one story, within which events are linked across documents."""

from django.db import models

from corpus.fields import choices, one_of
from corpus.limits import MAX_ID_LENGTH
from corpus.models import Document, Importable, Project
from corpus.record import Split


class Cluster(Importable):
    project = models.ForeignKey(Project, models.CASCADE, related_name="clusters")
    name = models.CharField(max_length=MAX_ID_LENGTH)
    imported_as = models.CharField(
        max_length=MAX_ID_LENGTH, null=True, help_text="Later imports find it by this name, also after renaming"
    )
    approved = models.BooleanField(default=False)
    split = models.CharField(max_length=5, choices=choices(Split), null=True)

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
