"""One row for each event, as CSV or XLSX."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, get_args

from corpus.record import PROPERTIES, Record, Role
from exchange import xlsx
from exchange.losses import Losses

_DETAILS = ("title", "source", "published", "cluster", "split", "annotator")
_ROLES = (*get_args(Role), None)
HEADER = (
    "document",
    *_DETAILS,
    *("event", "start", "end", "extent", "action"),
    *PROPERTIES,
    *(role or "other_arguments" for role in _ROLES),
    *("chain", "part_of", "complex_event", "complex_event_label", "concept", "concept_label", "origin"),
)
_STARTS_FORMULA = ("=", "+", "-", "@")


def write_csv(records: Iterable[Record], losses: Losses) -> Iterator[bytes]:
    # Without the BOM, Excel takes the file for Windows-1252.
    yield "\ufeff".encode() + _csv([HEADER])
    for record in records:
        yield _csv([_as_text(value, record, losses) for value in row] for row in _rows(record, losses))


def write_xlsx(records: Iterable[Record], losses: Losses) -> Iterator[bytes]:
    return xlsx.write_table(HEADER, (row for record in records for row in _rows(record, losses)), losses)


def _csv(rows: Iterable[Sequence[Any]]) -> bytes:
    # All text is quoted: a Dutch Excel splits at semicolons, and would find new cells inside an unquoted one.
    csv.writer(written := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return written.getvalue().encode()


def _as_text(value: Any, record: Record, losses: Losses) -> Any:
    if isinstance(value, str) and value.lstrip().startswith(_STARTS_FORMULA):
        losses.count("cells that a spreadsheet would take for a formula, which got an apostrophe in front", record.id)
        return f"'{value}"
    return value


def _rows(record: Record, losses: Losses) -> Iterator[list[Any]]:
    if losses.skips_for_bulk(record):
        return
    losses.count_all(record, "entity chains", "entity links", "mentions that are events", "notes")
    arguments = {argument for event in record.events for argument in event.arguments}
    losses.count("mentions that are no argument", record.id, len(record.mentions) - len(arguments))
    losses.count("subtypes of arguments", record.id, sum(bool(mention.subtype) for mention in record.mentions))
    text, mentions = record.text, {mention.id: mention for mention in record.mentions}
    chains = {event: number for number, chain in enumerate(record.partition("event_coreference"), 1) for event in chain}
    concepts = {event: chain.concept for chain in record.event_chains for event in chain.events}
    labels = {concept.id: concept.label for concept in record.concepts}
    groups = {event: (n, each.label) for n, each in enumerate(record.complex_events, 1) for event in each.events}
    wholes: dict[int, list[str]] = {}
    for link in record.event_links:
        wholes.setdefault(chains[link.source], []).append(str(chains[link.target]))
    for event in sorted(record.events, key=lambda each: each.span):
        own = [mentions[argument] for argument in event.arguments]
        concept = concepts.get(event.id)
        yield [
            record.id,
            *(getattr(record, name) for name in _DETAILS),
            *(event.id, *event.span, event.span.of(text), " … ".join(each.of(text) for each in event.action) or None),
            *(getattr(event, name) for name in PROPERTIES),
            *(" | ".join(each.span.of(text) for each in own if each.role == role) or None for role in _ROLES),
            *(chains[event.id], " ".join(wholes.get(chains[event.id], ())) or None),
            *groups.get(event.id, (None, None)),
            *(concept, labels.get(concept or ""), event.origin),
        ]
