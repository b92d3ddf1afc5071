"""Records from the database."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import QuerySet

from clusters.models import Cluster
from corpus.models import Document
from corpus.record import Record
from corpus.rows import Table, TableSet
from events.models import Annotation
from workflow.steps.taxonomy import with_ancestors
from workflow.store.concepts import Taxonomy, load_lineages
from workflow.store.tables import CONTENT, EVENT_CHAINS, TABLES, Rows, content_of

_VERSIONS = Table(Annotation, ("id", "version"))


@dataclass(frozen=True)
class Loaded:
    """`taxonomy` holds the concepts that the record uses, and their ancestors."""

    record: Record
    rows: Rows
    taxonomy: Taxonomy


def with_clusters(documents: QuerySet[Document]) -> QuerySet[Document]:
    return documents.select_related("membership__cluster")


def with_documents(annotations: QuerySet[Annotation]) -> QuerySet[Annotation]:
    """With all that `load_records` needs."""
    return annotations.select_related("annotator", "document__membership__cluster")


def cluster_of(document: Document) -> Cluster | None:
    return document.membership.cluster if hasattr(document, "membership") else None


def document_record(document: Document, **annotation: Any) -> Record:
    cluster = cluster_of(document)
    return Record(
        text=document.text,
        id=document.key,
        title=document.title,
        source=document.source,
        url=document.url,
        published=document.published,
        language=document.language,
        cluster=cluster.name if cluster else None,
        sentences=document.sentences,
        names=document.names,
        split=(cluster.split if cluster else None) or document.split,  # type: ignore[arg-type]
        duplicate_of=document.duplicate_of,
        **{"extra": document.extra, **annotation},
    )


def load_record(annotation: Annotation) -> Record:
    return load_records([annotation])[0]


def load_records(annotations: Sequence[Annotation], *, tables: TableSet = CONTENT) -> list[Record]:
    """One record for each, stored or not. An annotation that is edited meanwhile is refreshed and read again."""
    ids = [annotation.pk for annotation in annotations if annotation.pk]
    while True:
        content = _read(annotations, tables)
        versions: dict[int, int] = dict(_VERSIONS.select("id", ids))
        outdated = [each for each in annotations if versions.get(each.pk, each.version) != each.version]
        if not outdated:
            return [_assemble(each, *parts).record for each, parts in zip(annotations, content, strict=True)]
        for annotation in outdated:
            annotation.refresh_from_db(fields=["version", "layers", "reopened", "dismissed_hints", "approved"])
            annotation.document = with_clusters(Document.with_hidden.all()).get(pk=annotation.document_id)


def load_locked(annotation: Annotation) -> Loaded:
    """For a caller that holds the annotation's lock, and so needs no second look."""
    return _assemble(annotation, *_read([annotation])[0])


def _read(annotations: Sequence[Annotation], tables: TableSet = CONTENT) -> list[tuple[Rows, Taxonomy]]:
    rows: defaultdict[int, Rows] = defaultdict(lambda: {table: [] for table in TABLES})
    for table, found in tables.select([annotation.pk for annotation in annotations if annotation.version]).items():
        for owner, own in groupby(found, itemgetter(1)):
            rows[owner][table] += own
    used = {pk: [chain[2] for chain in own[EVENT_CHAINS] if chain[2]] for pk, own in rows.items()}
    taxonomies = load_lineages(concept for concepts in used.values() for concept in concepts).values()
    by_concept = {concept: taxonomy for taxonomy in taxonomies for concept in taxonomy.row_ids.values()}
    theirs = {pk: by_concept.get(concepts[0]) for pk, concepts in used.items() if concepts}
    return [(rows[each.pk], theirs.get(each.pk) or Taxonomy()) for each in annotations]


def _assemble(annotation: Annotation, rows: Rows, taxonomy: Taxonomy) -> Loaded:
    content = content_of(rows, taxonomy.keys_by_row)
    used = {chain.concept for chain in content["event_chains"]} - {None}
    record = document_record(
        annotation.document,
        annotator=annotation.owner,
        layers=annotation.layers,
        reopened=annotation.reopened,
        dismissed_hints=annotation.dismissed_hints,
        blind=annotation.blind,
        approved=bool(annotation.approved) if annotation.annotator_id is None else annotation.approved,
        concepts=tuple(with_ancestors(taxonomy.concepts, used)),
        extra=annotation.document.extra if annotation.extra is None else annotation.extra or None,
        **content,
    )
    return Loaded(record, rows, taxonomy)
