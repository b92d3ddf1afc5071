"""Records into the database."""

from collections.abc import Iterable, Mapping

from django.utils import timezone

from corpus.record import Record
from events.models import Annotation
from workflow.search.event_index import reindex_annotation
from workflow.store.tables import ACTIONS, EVENTS, TABLES, Rows, rows_of


def insert_content(contents: Iterable[Rows]) -> None:
    together: Rows = {table: [] for table in TABLES}
    for content in contents:
        for table, rows in content.items():
            together[table] += rows
    for table, rows in together.items():
        table.insert(rows)


def save_next_version(annotation: Annotation, record: Record, *, stored: Rows, concept_ids: Mapping[str, int]) -> None:
    """Writes the rows that differ from those `stored`. The caller holds the annotation's lock."""
    content = rows_of(annotation.pk, record, concept_ids)
    if content[EVENTS] != stored[EVENTS] or content[ACTIONS] != stored[ACTIONS]:
        reindex_annotation(annotation, record)
    for table, rows in content.items():
        if rows != stored[table]:
            old, new = set(stored[table]), set(rows)
            table.delete([row[0] for row in old - new])
            table.insert([row for row in rows if row not in old])
    annotation.version += 1
    annotation.layers = record.layers
    annotation.reopened = record.reopened
    annotation.dismissed_hints = record.dismissed_hints
    annotation.changed_at = timezone.now()
    annotation.save(update_fields=["version", "layers", "reopened", "dismissed_hints", "changed_at"])
