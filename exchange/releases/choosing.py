"""Which version of each document a release takes, and on which side."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, cast

from django.db import transaction

from clusters.splits import give_splits, next_split
from corpus.batches import batches
from corpus.models import Project
from corpus.projects import lock_project
from corpus.record import CURATED, Layer, Split
from events.models import Annotation
from exchange.layers.graphs import components
from exchange.models import ReleasedSplit

LeftOutReason = Literal["no_version", "several_versions", "unfinished", "near_duplicate", "moved"]
REASONS: dict[LeftOutReason, str] = {
    "no_version": "nobody has annotated it",
    "several_versions": "it has several versions, and no curated one is approved",
    "unfinished": "it has not finished the layers that this release asks for",
    "near_duplicate": "it, or its cluster, has a near-duplicate in another split",
    "moved": "its cluster is in another split than the one that it was released in before",
}
_CLUSTERS_AT_ONCE = 200


@dataclass(slots=True)
class Candidate:
    """A document. It is in the release if it ends up with an annotator and a split, and no reason."""

    key: str
    cluster: int | None
    duplicate_of: str | None
    split: Split | None
    annotator: str | None = None
    reason: LeftOutReason | None = None


def choose_versions(project: Project, layers: Collection[Layer]) -> dict[str, Candidate]:
    versions = defaultdict(list)
    started = Annotation.objects.filter(document__project=project, version__gt=0)
    for document, *version in started.values_list("document", "annotator__username", "approved", "layers"):
        versions[document].append(version)
    candidates = {}
    columns = ("pk", "key", "membership__cluster", "duplicate_of", "split")
    for pk, key, cluster, duplicate_of, split in project.documents.order_by("pk").values_list(*columns):
        candidates[key] = candidate = Candidate(key, cluster, duplicate_of, cast(Split | None, split))
        best = [each for each in versions[pk] if each[0] is None and each[1]] or versions[pk]
        if len(best) != 1:
            candidate.reason = "several_versions" if best else "no_version"
        elif not set(layers) <= set(best[0][2]):
            candidate.reason = "unfinished"
        else:
            candidate.annotator = best[0][0] or CURATED
    return candidates


def choose_splits(project: Project, candidates: dict[str, Candidate]) -> None:
    """A cluster that has no split yet gets one for good."""
    released = cast(dict[str, Split], dict(ReleasedSplit.objects.filter(project=project).values_list("key", "split")))
    chosen = [each for each in candidates.values() if each.annotator]
    of_clusters = _cluster_splits(project, {each.cluster for each in chosen})
    for each in chosen:
        of_cluster = of_clusters.get(each.cluster)
        each.split = released.get(each.key) or of_cluster or each.split
        if each.cluster and each.split != of_cluster:
            each.reason = "moved" if of_cluster else "near_duplicate"
    copies = [(each.key, each.duplicate_of) for each in candidates.values() if each.duplicate_of]
    originals = (original for _, original in copies)
    sizes = Counter(each.split for each in chosen if each.split and not each.reason)
    for family in components([*candidates, *originals], copies):
        members = [candidates[key] for key in family if key in candidates]
        if taken := [each for each in members if each.annotator and not each.reason]:
            side = _side([released[key] for key in family if key in released], taken, members, of_clusters)
            side = side or cast(Split, next_split(sizes))
            for each in taken:
                sizes[side] += each.split is None
                each.split = each.split or side
                each.reason = None if each.split == side else "near_duplicate"


def _cluster_splits(project: Project, needed: set[int | None]) -> dict[int | None, Split | None]:
    for part in batches(sorted(filter(None, needed)), _CLUSTERS_AT_ONCE):
        with transaction.atomic():
            lock_project(project)
            # One that its copies bind to two splits gets none, so its documents are left out.
            give_splits(project.pk, project.clusters.filter(pk__in=part, split=None).order_by("pk"))
    return cast(dict[int | None, Split | None], dict(project.clusters.values_list("pk", "split")))


def _side(
    released: Sequence[Split],
    taken: Sequence[Candidate],
    members: Sequence[Candidate],
    of_clusters: dict[int | None, Split | None],
) -> Split | None:
    """Of an article and its copies: where one was released before, else where the original is, else any other."""
    in_order = (*sorted(taken, key=lambda each: each.duplicate_of is not None), *members)
    return next(filter(None, [*released, *(of_clusters.get(each.cluster) or each.split for each in in_order)]), None)
