"""Train, dev or test: a cluster gets one for good, and an article and its copies are never on two sides."""

from collections import Counter

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from clusters.models import Cluster
from corpus.errors import UserError
from corpus.models import Document

_SHARES = {"train": 0.7, "dev": 0.15, "test": 0.15}


def give_split(cluster: Cluster) -> None:
    """The split that its articles or their copies are bound to, or else the one that is furthest below its share."""
    if cluster.split is None:
        given = Counter(
            Cluster.objects.filter(project=cluster.project_id).exclude(split=None).values_list("split", flat=True)
        )
        wanting = next_split(given)
        cluster.split = bound_split(cluster, Document.objects.filter(membership__cluster=cluster)) or wanting
        cluster.save(update_fields=["split"])


def next_split(given: Counter) -> str:
    return max(_SHARES, key=lambda split: _SHARES[split] * (given.total() + 1) - given[split])


def bound_split(cluster: Cluster, documents: QuerySet[Document]) -> str | None:
    """The split that these members, or their copies, already have. Refuses if there are two, with the cluster's own."""
    members = list(documents.values_list("key", "duplicate_of", "split"))
    originals = {duplicate_of or key for key, duplicate_of, _ in members}
    own = Document.objects.filter(project=cluster.project_id).values("pk")
    # A union, since an OR would use neither index.
    family = Document.objects.filter(pk__in=own.filter(key__in=originals).union(own.filter(duplicate_of__in=originals)))
    elsewhere = family.exclude(membership__cluster=cluster).annotate(
        side=Coalesce("membership__cluster__split", "split")
    )
    reasons = {side: f"its near-duplicate {key!r} is in {side}" for key, side in elsewhere.values_list("key", "side")}
    reasons |= {split: f"{key!r} is in {split}" for key, _, split in members}
    reasons |= {cluster.split: f"the cluster is in {cluster.split}"}
    reasons.pop(None, None)
    if len(reasons) > 1:
        raise UserError(f"An article of {cluster.name!r} would be in two splits: {', and '.join(reasons.values())}.")
    return next(iter(reasons), None)
