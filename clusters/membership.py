"""Which articles are in a cluster, and which it has turned down."""

from collections.abc import Collection, Iterable

from django.db.models import F, QuerySet

from clusters.models import Candidate, Cluster, ClusterMember
from clusters.splits import bound_split, give_split
from corpus.errors import UserError
from corpus.limits import MAX_CLUSTER_DOCUMENTS
from corpus.models import Document
from corpus.prepared import prepared


def members_of(cluster: Cluster) -> QuerySet[Document]:
    return Document.objects.filter(membership__cluster=cluster)


def current_cluster(document: Document) -> int | None:
    """Not as the document was read: it may have been moved while its reader waited for a lock."""
    return next(iter(_cluster_of(document=document.pk)), None)


@prepared
def _cluster_of(*, document: int) -> QuerySet[ClusterMember, int]:
    return ClusterMember.with_hidden.filter(document=document).values_list("cluster", flat=True)


def copies_beside(pks: Collection[int]) -> list[int]:
    """The copies of these documents that are in the same cluster as their original."""
    originals = ClusterMember.objects.filter(
        document__in=pks, cluster__members__document__duplicate_of=F("document__key")
    )
    return list(originals.values_list("cluster__members__document", flat=True))


def place(homes: dict[int, int | None]) -> None:
    """Puts each document in its cluster, or in none. Call it in a transaction: it refuses only afterwards."""
    ClusterMember.objects.filter(document__in=homes).delete()
    ClusterMember.objects.bulk_create(
        ClusterMember(document_id=pk, cluster_id=home) for pk, home in homes.items() if home
    )
    for cluster in Cluster.objects.filter(pk__in={home for home in homes.values() if home}):
        check_size(cluster)
        if cluster.split:
            bound_split(cluster, members_of(cluster).filter(pk__in=homes))


def check_size(cluster: Cluster) -> None:
    if members_of(cluster).count() > MAX_CLUSTER_DOCUMENTS:
        raise UserError(f"The cluster {cluster.name!r} would pass the limit of {MAX_CLUSTER_DOCUMENTS} documents.")


def decline(pairs: Iterable[tuple[int, int]]) -> None:
    """Each pair is a cluster and a document."""
    rows = [Candidate(cluster_id=cluster, document_id=document, declined=True) for cluster, document in pairs]
    Candidate.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["cluster", "document"], update_fields=["declined"]
    )


def set_approved(cluster: Cluster, approved: bool) -> None:
    if approved:
        if not members_of(cluster).exists():
            raise UserError("An empty cluster cannot be approved.")
        give_split(cluster)
    cluster.approved = approved
    cluster.save(update_fields=["approved"])
