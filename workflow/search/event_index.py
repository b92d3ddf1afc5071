"""Which annotations may hold an event with a given action or property."""

from collections.abc import Iterable
from zlib import crc32

from corpus.lemmas import action_lemma
from corpus.record import Event, Record
from corpus.rows import Table
from events.models import Annotation
from workflow.models import EventTerm
from workflow.search.words import plain

PROPERTIES = ("sentiment", "realis", "prominence")

_TABLE = Table(EventTerm, ("annotation_id", "term"))
_IDS = Table(EventTerm, ("term", "id"))


def term(project_id: int, field: str, value: str) -> int:
    return crc32(f"{project_id} {field} {value}".encode()) >> 1


def lemma_of(record: Record, event: Event) -> str:
    return plain(action_lemma(record.text, event.action, record.language))


def index_new_annotations(annotations: Iterable[tuple[Annotation, Record]]) -> None:
    _TABLE.insert([(each.pk, found) for each, record in annotations for found in _terms(each, record)])


def reindex_annotation(annotation: Annotation, record: Record) -> None:
    stored: dict[int, int] = dict(_IDS.select("annotation_id", [annotation.pk]))
    wanted = _terms(annotation, record)
    _TABLE.delete([stored[gone] for gone in stored.keys() - wanted])
    _TABLE.insert([(annotation.pk, new) for new in wanted - stored.keys()])


def _terms(annotation: Annotation, record: Record) -> set[int]:
    values = {(field, getattr(event, field)) for event in record.events for field in PROPERTIES}
    values.update(("action", lemma_of(record, event)) for event in record.events if event.action)
    return {term(annotation.document.project_id, field, value) for field, value in values if value}
