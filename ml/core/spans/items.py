"""Naming the events and mentions that a head adds, and taking away those that it replaces."""

from collections.abc import Collection, Container, Iterable
from dataclasses import replace
from itertools import count

from corpus.record import Event, Record, Span


def free_id(stem: str, span: Span, taken: Container[str]) -> str:
    """Made of the span, so that the same finding has the same id each time."""
    first = f"{stem}{span.start}-{span.end}"
    return next(name for number in count() if (name := f"{first}-{number}" if number else first) not in taken)


def hull(spans: Iterable[Span]) -> Span:
    starts, ends = zip(*spans, strict=True)
    return Span(min(starts), max(ends))


def without_events(record: Record, layers: Collection[str]) -> Record:
    record = without_arguments(record, layers)
    return replace(
        record,
        layers=tuple(layer for layer in record.layers if layer == "entity_coreference"),
        events=(),
        mentions=tuple(replace(mention, event=None) for mention in record.mentions),
        event_chains=(),
        event_links=(),
        complex_events=(),
    )


def without_arguments(record: Record, layers: Collection[str]) -> Record:
    """A mention stays if it is no argument, or if a chain or a link that is not about to be predicted holds it."""
    gone = {argument for event in record.events for argument in event.arguments}
    if "entity_coreference" in layers:
        record = replace(record, entity_chains=(), entity_links=())
    gone -= {mention for chain in record.entity_chains for mention in chain.mentions}
    gone -= {end for link in record.entity_links for end in (link.source, link.target)}
    return replace(
        record,
        events=tuple(replace(event, arguments=()) for event in record.events),
        mentions=tuple(mention for mention in record.mentions if mention.id not in gone),
    )


def by_model(event: Event, score: float) -> Event:
    """An event with a predicted part may not pass for a person's work. One that a model found keeps its score."""
    return event if event.origin == "model" else replace(event, origin="model", score=round(score, 3))
