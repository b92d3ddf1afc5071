"""What an export could not hold."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

from corpus.record import Record
from exchange.importing.report import LeftAlone, Report

_MOST_REPEATED = 20_000_000

Aspect = Literal[
    "events",
    "extents",
    "event properties",
    "arguments",
    "mentions",
    "roles",
    "mentions that are events",
    "entity chains",
    "entity links",
    "event chains",
    "event links",
    "complex events",
    "concept links",
    "notes",
    "origins of events and mentions",
    "origins of chains and links",
    "scores and unknown keys of annotations",
]


def _labelled(record: Record) -> Iterable:
    return (*record.events, *record.mentions, *_grouping(record))


def _grouping(record: Record) -> Iterable:
    groups = (*record.entity_chains, *record.event_chains, *record.complex_events)
    return (*groups, *record.entity_links, *record.event_links)


_COUNTS: dict[Aspect, Callable[[Record], int]] = {
    "events": lambda record: len(record.events),
    "extents": lambda record: sum(event.anchor != (event.span,) for event in record.events),
    "event properties": lambda record: sum(
        bool(event.prominence) + bool(event.sentiment) + bool(event.realis) for event in record.events
    ),
    "arguments": lambda record: sum(len(event.arguments) for event in record.events),
    "mentions": lambda record: len(record.mentions),
    "roles": lambda record: sum(bool(mention.role or mention.subtype) for mention in record.mentions),
    "mentions that are events": lambda record: sum(bool(mention.event) for mention in record.mentions),
    "entity chains": lambda record: len(record.entity_chains),
    "entity links": lambda record: len(record.entity_links),
    "event chains": lambda record: sum(len(chain.events) > 1 for chain in record.event_chains),
    "event links": lambda record: len(record.event_links),
    "complex events": lambda record: len(record.complex_events),
    "concept links": lambda record: sum(bool(chain.concept) for chain in record.event_chains),
    "notes": lambda record: len(record.notes),
    "origins of events and mentions": lambda record: sum(
        item.origin != "manual" for items in (record.events, record.mentions) for item in items
    ),
    "origins of chains and links": lambda record: sum(item.origin != "manual" for item in _grouping(record)),
    "scores and unknown keys of annotations": lambda record: sum(
        item.score is not None or bool(item.extra) for item in _labelled(record)
    ),
}


@dataclass
class Losses:
    """Each kind of loss with its count, and some of the documents that it was in."""

    _report: Report = field(default_factory=Report)

    @property
    def entries(self) -> list[LeftAlone]:
        return self._report.left_alone

    def count(self, what: str, document: str | None, count: int = 1) -> None:
        if count:
            self._report.leave(what, document or "", count)

    def count_all(self, record: Record, *aspects: Aspect) -> None:
        for aspect in aspects:
            self.count(aspect, record.id, _COUNTS[aspect](record))

    def count_all_but(self, record: Record, *held: Aspect) -> None:
        self.count_all(record, *(aspect for aspect in _COUNTS if aspect not in held))

    def skips_for_bulk(self, record: Record) -> bool:
        """For formats that repeat each span's words: thousands of long spans would hold up the whole export."""
        mentions = {mention.id: mention.span for mention in record.mentions}
        spans = [note.span for note in record.notes if note.span] + [*mentions.values()]
        for event in record.events:
            spans += (event.span, *event.action, *map(mentions.__getitem__, event.arguments))
        is_bulky = sum(end - start for start, end in spans) > _MOST_REPEATED
        self.count(f"whole versions whose spans add up to over {_MOST_REPEATED:,} characters", record.id, is_bulky)
        return is_bulky

    def lines(self) -> list[str]:
        return [f"Not held, {each.reason}: {each.count} (in {', '.join(each.examples)})" for each in self.entries]
