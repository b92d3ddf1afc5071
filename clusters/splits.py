"""Train, dev or test: a cluster gets one for good, and an article and its copies are never on two sides."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from clusters.models import Cluster, ClusterMember
from corpus.errors import UserError
from corpus.models import Document

_SHARES = {"train": 0.7, "dev": 0.15, "test": 0.15}
_HELD_OUT_FROM = {"train": ("dev", "test"), "dev": ("test",)}
_SIDE = Coalesce("membership__cluster__split", "split")


def give_split(cluster: Cluster) -> None:
    if refusals := give_splits(cluster.project_id, [cluster]):
        raise refusals[0]


def give_splits(project_id: int, clusters: Iterable[Cluster]) -> list[UserError]:
    """To each, the split that its articles or their copies are bound to, or else the one furthest below its share.

    One that is bound to two gets none, and the answer says why.
    """
    if not (wanting := [cluster for cluster in clusters if cluster.split is None]):
        return []
    all_clusters = Cluster.objects.filter(project=project_id)
    given = Counter(dict(all_clusters.exclude(split=None).values_list("split").annotate(Count("pk"))))
    bound, free, refusals = _perhaps_bound(project_id, wanting), defaultdict(list), []
    for cluster in wanting:
        if cluster.pk in bound:
            try:
                members = Document.objects.filter(membership__cluster=cluster)
                cluster.split = bound_split(cluster, members) or next_split(given)
            except UserError as refusal:
                refusals.append(refusal)
                continue
            cluster.save(update_fields=["split"])
        else:
            cluster.split = next_split(given)
            free[cluster.split].append(cluster.pk)
        given[cluster.split] += 1
    for split, pks in free.items():
        all_clusters.filter(pk__in=pks).update(split=split)
    return refusals


def _perhaps_bound(project_id: int, clusters: list[Cluster]) -> set[int]:
    """Those with an article that has a split, is a copy, or has one."""
    copies = Document.objects.filter(project=project_id, duplicate_of=OuterRef("document__key"))
    members = ClusterMember.objects.filter(
        Q(document__split__isnull=False) | Q(document__duplicate_of__isnull=False) | Exists(copies),
        cluster__in=clusters,
    )
    return set(members.values_list("cluster", flat=True))


def next_split(given: Counter) -> str:
    return max(_SHARES, key=lambda split: _SHARES[split] * (given.total() + 1) - given[split])


def bound_split(cluster: Cluster, documents: QuerySet[Document]) -> str | None:
    """The split that these members, or their copies, already have. Refuses if there are two, with the cluster's own."""
    members = list(documents.values_list("key", "duplicate_of", "split"))
    originals = {duplicate_of or key for key, duplicate_of, _ in members}
    own = Document.objects.filter(project=cluster.project_id).values("pk")
    # A union, since an OR would use neither index.
    family = Document.objects.filter(pk__in=own.filter(key__in=originals).union(own.filter(duplicate_of__in=originals)))
    elsewhere = family.exclude(membership__cluster=cluster).values_list("key", _SIDE)
    reasons = {side: f"its near-duplicate {key!r} is in {side}" for key, side in elsewhere}
    reasons |= {split: f"{key!r} is in {split}" for key, _, split in members}
    reasons |= {cluster.split: f"the cluster is in {cluster.split}"}
    reasons.pop(None, None)
    if len(reasons) > 1:
        raise UserError(f"An article of {cluster.name!r} would be in two splits: {', and '.join(reasons.values())}.")
    return next(iter(reasons), None)


def near_held_out(project_id: int, split: str) -> set[int]:
    """The documents with a near-duplicate on a side that is kept from `split`: dev and test from train, test from dev.

    An import can put them there, and so can a mark that was made after both had their split.
    """
    own = Document.objects.filter(project=project_id)
    copies = own.filter(duplicate_of__isnull=False)
    families = Document.objects.filter(
        pk__in=copies.values("pk").union(own.filter(key__in=copies.values("duplicate_of")).values("pk"))
    )
    rows = list(families.values_list("pk", Coalesce("duplicate_of", "key"), _SIDE))
    held_out = {original for _, original, side in rows if side in _HELD_OUT_FROM[split]}
    return {pk for pk, original, _ in rows if original in held_out}
