"""The steps of pruning. Clusters and documents are given by their numbers."""

from typing import Annotated

from msgspec import Meta, Struct

from corpus.limits import MAX_CLUSTER_DOCUMENTS, MAX_ID_LENGTH

Number = Annotated[int, Meta(ge=1, le=2**53)]
Numbers = Annotated[list[Number], Meta(min_length=1, max_length=MAX_CLUSTER_DOCUMENTS)]
ClusterName = Annotated[str, Meta(max_length=MAX_ID_LENGTH)]


class _Step(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True):
    pass


class MoveArticles(_Step, frozen=True, tag="move"):
    """Adds, moves or, with `to` null, removes. Copies that are with their original go along."""

    documents: Numbers
    to: Number | None


class NewCluster(_Step, frozen=True, tag="split"):
    """Makes a cluster of these articles, wherever they are now."""

    documents: Numbers
    name: ClusterName | None = None


class MergeClusters(_Step, frozen=True, tag="merge"):
    cluster: Number
    into: Number


class RenameCluster(_Step, frozen=True, tag="rename"):
    cluster: Number
    name: ClusterName


class ApproveCluster(_Step, frozen=True, tag="approve"):
    """Approval gives the cluster its split, which it then keeps."""

    cluster: Number
    approved: bool = True


class DeclineArticles(_Step, frozen=True, tag="decline"):
    """They are not offered to this cluster again."""

    cluster: Number
    documents: Numbers


class UnmarkCopies(_Step, frozen=True, tag="not_a_copy"):
    documents: Numbers


ClusterStep = (
    MoveArticles | NewCluster | MergeClusters | RenameCluster | ApproveCluster | DeclineArticles | UnmarkCopies
)
