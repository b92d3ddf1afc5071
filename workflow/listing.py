"""Pages of documents, each with one person's progress. With the curated version comes that of its annotators."""

from typing import Any

from django.db.models import Q

from clusters.models import ClusterMember
from corpus.models import Membership, User
from events.models import Annotation
from workflow.access import documents_visible_to

_COLUMNS = {
    "id": "key",
    "number": "pk",
    "title": "title",
    "source": "source",
    "published": "published",
    "cluster": "membership__cluster__name",
    "cluster_number": "membership__cluster_id",
    "duplicate_of": "duplicate_of",
}


def documents_page(
    *, member: Membership, annotator: User | None, after: int, limit: int, cluster: int | None, title: str | None
) -> list[dict[str, Any]]:
    """By key, not by offset, so that the last page is as quick as the first."""
    documents = documents_visible_to(member).filter(pk__gt=after).order_by("pk")
    if cluster is not None:
        # As a join, SQLite would go through all of the project's documents.
        documents = documents.filter(pk__in=ClusterMember.objects.filter(cluster=cluster).values("document"))
    if title:
        documents = documents.filter(Q(title__icontains=title) | Q(key__icontains=title))
    rows = [dict(zip(_COLUMNS, row, strict=True)) for row in documents.values_list(*_COLUMNS.values())[:limit]]
    by_number: dict[int, dict[str, Any]] = {
        row["number"]: row | {"version": 0, "layers": (), "annotators": {}} for row in rows
    }
    annotations = Annotation.objects.filter(document__in=list(by_number))
    if annotator:
        annotations = annotations.filter(annotator=annotator)
    for number, name, version, layers in annotations.values_list(
        "document", "annotator__username", "version", "layers"
    ):
        if annotator or name is None:
            by_number[number] |= {"version": version, "layers": layers}
        elif version:
            by_number[number]["annotators"][name] = layers
    return list(by_number.values())
