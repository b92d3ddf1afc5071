"""The rules for an article that comes as one row of many."""

from dataclasses import replace
from hashlib import sha256

import msgspec

from corpus.record import Record


def has_offsets(record: Record) -> bool:
    """Offsets pin the text down: nothing in it may be changed."""
    spans = record.events or record.mentions or record.notes
    return bool(spans or record.layers or record.sentences is not None or record.names is not None)


def with_unix_line_ends(record: Record) -> Record:
    return replace(
        record, text=record.text.replace("\r\n", "\n"), title=record.title and record.title.replace("\r\n", "\n")
    )


def with_headline(record: Record) -> Record:
    title = (record.title or "").strip()
    if not title or record.text.lstrip().startswith(title):
        return record
    return replace(record, text=f"{record.title}\n\n{record.text}")


def with_id(record: Record) -> Record:
    if record.id is not None:
        return record
    identity = msgspec.json.encode([record.text, record.title, record.source, record.published])
    return replace(record, id=sha256(identity).hexdigest()[:16])
