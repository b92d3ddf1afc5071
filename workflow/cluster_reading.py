"""Clusters as the admin's page shows them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from django.db.models import Count, Exists, Max, Min, OuterRef, QuerySet

from clusters.models import Candidate, Cluster, ClusterMember
from corpus.models import Document, Project
from events.models import Annotation
from workflow.cluster_links import Unlink

ClusterFilter = Literal["all", "draft", "approved", "offers"]


@dataclass(frozen=True)
class SizeCount:
    size: int
    clusters: int


@dataclass(frozen=True)
class ClusterArticle:
    """`likeness` is the mean to the cluster's other articles, and `shared_names` has the most telling name first.

    `links` is what moving it would unlink.
    """

    id: str
    number: int
    title: str
    source: str | None
    published: date | None
    opening: str
    likeness: float
    has_names: bool
    shared_names: list[str]
    duplicate_of: str | None
    cluster: str | None
    cluster_number: int | None
    offered: bool
    links: list[Unlink]


@dataclass(frozen=True)
class ClusterSummary:
    number: int
    name: str
    approved: bool
    split: str | None
    size: int
    sources: int
    first: date | None
    last: date | None
    offers: int


@dataclass(frozen=True)
class ClusterOverview:
    articles: int
    clustered: int
    copies: int
    clusters: int
    approved: int
    offers: int
    sizes: list[SizeCount]


def size_counts(sizes: Mapping[int, int]) -> list[SizeCount]:
    return [SizeCount(size, count) for size, count in sorted(sizes.items())]


def filled(clusters: QuerySet[Cluster]) -> QuerySet[Cluster]:
    """An emptied cluster keeps its row and its concepts, so that the step can be undone."""
    return clusters.filter(Exists(ClusterMember.objects.filter(cluster=OuterRef("pk"))))


def replaceable_clusters(project: Project) -> QuerySet[Cluster]:
    """Those that are as the builder made them, and in which nobody has worked."""
    worked_on = Annotation.with_hidden.filter(document__membership__cluster=OuterRef("pk"), version__gt=0)
    imported = ClusterMember.with_hidden.filter(cluster=OuterRef("pk"), batch__isnull=False)
    untouched = Cluster.objects.filter(project=project, generated=True, approved=False, split=None)
    return untouched.filter(~Exists(worked_on), ~Exists(imported), knowledge_bases=None, assignments=None)


def overview(project: Project) -> ClusterOverview:
    members = ClusterMember.objects.filter(cluster__project=project)
    sizes = list(members.values("cluster").annotate(size=Count("pk")).values_list("size", flat=True))
    counts = Document.objects.filter(project=project).aggregate(articles=Count("pk"), copies=Count("duplicate_of"))
    return ClusterOverview(
        clustered=sum(sizes),
        clusters=len(sizes),
        approved=filled(Cluster.objects.filter(project=project, approved=True)).count(),
        offers=waiting_offers().filter(cluster__in=filled(Cluster.objects.filter(project=project))).count(),
        sizes=size_counts(Counter(sizes)),
        **counts,
    )


def matching(clusters: QuerySet[Cluster], *, show: ClusterFilter, name: str | None) -> QuerySet[Cluster]:
    clusters = filled(clusters).order_by("pk")
    if name:
        clusters = clusters.filter(name__icontains=name)
    if show == "offers":
        return clusters.filter(Exists(waiting_offers().filter(cluster=OuterRef("pk"))))
    return clusters if show == "all" else clusters.filter(approved=show == "approved")


def summaries(clusters: Sequence[Cluster]) -> list[ClusterSummary]:
    members = ClusterMember.objects.filter(cluster__in=clusters).values("cluster")
    figures = members.annotate(
        size=Count("pk"),
        sources=Count("document__source", distinct=True),
        first=Min("document__published_on"),
        last=Max("document__published_on"),
    )
    found: dict[int, dict[str, Any]] = {row.pop("cluster"): row for row in map(dict, figures)}
    empty: dict[str, Any] = {"size": 0, "sources": 0, "first": None, "last": None}
    offers = Counter(waiting_offers().filter(cluster__in=clusters).values_list("cluster", flat=True))
    return [
        ClusterSummary(
            each.pk, each.name, each.approved, each.split, offers=offers[each.pk], **found.get(each.pk, empty)
        )
        for each in clusters
    ]


def waiting_offers() -> QuerySet[Candidate]:
    return Candidate.objects.filter(declined=False, document__membership=None)
