"""The cluster jobs: try settings, build, and offer loose articles to the clusters that exist."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from django.db import transaction
from django.db.models.functions import Substr

from clusters.builder import Built, build_clusters
from clusters.index import Index
from clusters.models import Candidate, Cluster, ClusterMember
from clusters.naming import Namer
from clusters.offers import find_offers
from clusters.settings import Settings
from clusters.terms import Mask
from corpus.batches import batches
from corpus.errors import UserError
from corpus.job_running import Run
from corpus.models import Document, Project
from corpus.progress import part_of
from corpus.projects import lock_project
from corpus.rows import Table
from workflow.cluster_contents import described
from workflow.cluster_index import NameFinder, current_index, marked_originals
from workflow.cluster_reading import replaceable_clusters, size_counts
from workflow.cluster_reports import BuildReport, LeftOut, OfferReport, SampleCluster

_SAMPLE = 8
_AT_ONCE = 5000
_MEMBERS = Table(ClusterMember, ("document_id", "cluster_id"))


def build(
    run: Run, *, project: Project, settings: Settings, finder: NameFinder, replace: bool = False, trial: bool = False
) -> BuildReport:
    """Stores all clusters at once, or none. A trial stores none and shows a sample."""
    centre = _centre(project, settings.centre)
    index = current_index(project=project, finder=finder, progress=part_of(run.report, 0, 0.85))
    replaced = set(replaceable_clusters(project).values_list("pk", flat=True)) if replace else set()
    taken = [document for document, cluster in _memberships(project) if cluster not in replaced]
    unclustered = ~np.isin(index.keys, taken)
    built = build_clusters(
        index,
        settings,
        unclustered=unclustered,
        originals=marked_originals(project, index),
        centre=_centre_row(centre, index, unclustered) if centre else None,
        progress=part_of(run.report, 0.85, 0.1),
    )
    clusters = [index.keys[rows].tolist() for rows in built.clusters]
    headlines = _headlines([members[0] for members in clusters[: _SAMPLE if trial else None]])
    # Settings that yield nothing leave what there is.
    replaced = replaced if clusters else set()
    sample = []
    if trial:
        sample = [SampleCluster(headlines[each[0]], described(project, each, [])[0]) for each in clusters[:_SAMPLE]]
    else:
        clusters = _store(run, project, clusters, headlines, replaced)
    sizes = Counter(map(len, clusters))
    return BuildReport(
        considered=int(unclustered.sum()),
        clusters=len(clusters),
        clustered=sum(map(len, clusters)),
        replaced=len(replaced),
        sizes=size_counts(sizes),
        left=_left_out(built, index),
        sample=sample,
    )


def offer(run: Run, *, project: Project, finder: NameFinder) -> OfferReport:
    """Nothing joins a cluster until the admin accepts it."""
    index = current_index(project=project, finder=finder, progress=part_of(run.report, 0, 0.95))
    is_original = marked_originals(project, index) == np.arange(len(index.keys))
    homes = dict(_memberships(project))
    is_member = np.isin(index.keys, list(homes))
    members = np.flatnonzero(is_member & is_original)
    clusters = np.array([homes[key] for key in index.keys[members].tolist()])
    found = find_offers(index, members, clusters, is_original & ~is_member)
    with transaction.atomic():
        run.confirm()
        lock_project(project)
        waiting = Candidate.objects.filter(cluster__project=project, declined=False)
        waiting.delete()
        existing, free = {cluster for _, cluster in _memberships(project)}, _loose(project)
        offers = [Candidate(cluster_id=cluster, document_id=int(index.keys[row])) for row, cluster in found]
        still_open = [each for each in offers if each.cluster_id in existing and each.document_id in free]
        Candidate.objects.bulk_create(still_open, ignore_conflicts=True)
        return OfferReport(waiting.count(), waiting.values("cluster").distinct().count())


def _memberships(project: Project) -> list[tuple[int, int]]:
    return list(ClusterMember.with_hidden.filter(cluster__project=project).values_list("document", "cluster"))


def _loose(project: Project) -> set[int]:
    return set(Document.objects.filter(project=project, membership=None).values_list("pk", flat=True))


def _centre(project: Project, key: str | None) -> Document | None:
    if key is None:
        return None
    centre = Document.objects.filter(project=project, key=key).first()
    if centre is None:
        raise UserError(f"There is no article with the id {key!r} to take as the centre.")
    return centre


def _centre_row(centre: Document, index: Index, unclustered: Mask) -> int:
    centre.refresh_from_db()
    (row,) = index.rows([centre.pk])
    if not unclustered[row]:
        raise UserError(f"The centre {centre.key!r} is in a cluster already. Take it out first.")
    if centre.duplicate_of:
        raise UserError(f"The centre {centre.key!r} is a near-duplicate. Take its original, {centre.duplicate_of!r}.")
    if not centre.names:
        raise UserError(f"The centre {centre.key!r} has no names, so no article can share any with it.")
    return int(row)


def _headlines(keys: Sequence[int]) -> dict[int, str]:
    headlines = {}
    for part in batches(keys, _AT_ONCE):
        documents = Document.objects.filter(pk__in=part)
        for pk, title, opening in documents.values_list("pk", "title", Substr("text", 1, 120)):
            headlines[pk] = title or opening.strip().partition("\n")[0]
    return headlines


def _left_out(built: Built, index: Index) -> list[LeftOut]:
    left = []
    for reason, rows in sorted(built.left.items(), key=lambda item: -len(item[1])):
        examples = Document.objects.filter(pk__in=index.keys[rows[:3]].tolist()).order_by("pk")
        left.append(LeftOut(reason, len(rows), list(examples.values_list("key", flat=True))))
    return left


@transaction.atomic
def _store(
    run: Run, project: Project, clusters: list[list[int]], headlines: dict[int, str], replaced: set[int]
) -> list[list[int]]:
    """Leaves out a cluster if the admin has placed, kept or deleted one of its articles in the meantime."""
    run.confirm()
    lock_project(project)
    old = [pk for pk in replaceable_clusters(project).values_list("pk", flat=True) if pk in replaced]
    for part in batches(old, _AT_ONCE):
        Cluster.with_hidden.filter(pk__in=part).only("pk").delete()
    free = _loose(project)
    clusters = [members for members in clusters if free.issuperset(members)]
    namer = Namer(project)
    rows = [Cluster(project=project, name=namer.name(headlines[members[0]]), generated=True) for members in clusters]
    Cluster.with_hidden.bulk_create(rows)
    _MEMBERS.insert([(member, row.pk) for row, members in zip(rows, clusters, strict=True) for member in members])
    return clusters
