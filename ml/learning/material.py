"""What a project's models may learn from: finished layers, one version of each document, never a test cluster."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet

from clusters.models import Cluster
from clusters.splits import give_split, near_held_out
from corpus.batches import batches
from corpus.errors import UserError
from corpus.models import Project
from corpus.record import Layer, Record
from events.models import Annotation
from exchange.models import ReleasedSplit
from workflow.store.loading import load_records, with_documents

# A document's encoding takes about 3 MB while the heads are trained.
MOST_DOCUMENTS = {"train": 1000, "dev": 250}
_LOAD_AT_ONCE = 100


class Candidate(NamedTuple):
    document: int
    pk: int
    annotator: int | None
    approved: bool | None
    layers: tuple[Layer, ...]

    @property
    def rank(self) -> tuple[bool, int, int]:
        """Gold first, then the version that has got furthest. A tie goes to one person throughout a cluster."""
        return (self.annotator is None and bool(self.approved), len(self.layers), -(self.annotator or 0))


def split_clusters_with_work(project: Project) -> None:
    """A cluster that was neither approved nor assigned has no split yet. Learning from it must settle that."""
    with_work = _with_finished_layers(project).values("document__membership__cluster")
    for cluster in Cluster.objects.filter(project=project, split=None, pk__in=with_work).order_by("pk"):
        # One whose articles are bound to two splits stays without, and so stays out.
        with suppress(UserError), transaction.atomic():
            give_split(Cluster.objects.select_for_update(of=["self"]).get(pk=cluster.pk))


def finished_counts(project: Project, split: str) -> dict[str, int]:
    return dict(Counter(layer for candidate in _chosen(project, split) for layer in candidate.layers))


def records_to_learn_from(project: Project, split: str) -> Iterator[Record]:
    ids = [candidate.pk for candidate in _chosen(project, split)][-MOST_DOCUMENTS[split] :]
    for some in batches(ids, _LOAD_AT_ONCE):
        part = Annotation.objects.filter(pk__in=some).order_by("document")
        yield from load_records(list(with_documents(part)))


def _chosen(project: Project, split: str) -> list[Candidate]:
    in_cluster = Q(document__membership__cluster__split=split)
    by_itself = Q(document__membership=None, document__split=split)
    released_elsewhere = ReleasedSplit.objects.filter(project=project).exclude(split=split).values("key")
    annotations = _with_finished_layers(project).filter(in_cluster | by_itself)
    rows = (
        annotations.exclude(document__key__in=released_elsewhere).order_by("document").values_list(*Candidate._fields)
    )
    by_document = groupby(map(Candidate._make, rows), key=lambda candidate: candidate.document)
    telling = near_held_out(project.pk, split)
    return [max(versions, key=lambda each: each.rank) for document, versions in by_document if document not in telling]


def _with_finished_layers(project: Project) -> QuerySet[Annotation]:
    return Annotation.objects.filter(document__in=project.documents.all(), version__gt=0).exclude(layers=())
