"""Chains whose members cannot be one and the same."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from corpus.dates import expressions_clash, publication_date
from corpus.record import Event, Mention, Record
from workflow.hints.hint import Fix, Hint, make_hint
from workflow.hints.prose import Prose
from workflow.hints.wording import ENTITY_TYPES
from workflow.steps.types import SplitOff

# An event is compared with this many differently dated ones at most, which keeps a huge chain linear.
_DATES_COMPARED = 8


def chain_hints(record: Record, prose: Prose) -> Iterator[Hint]:
    mentions = {mention.id: mention for mention in record.mentions}
    for entity_chain in record.entity_chains:
        yield from _clashing_types([mentions[member] for member in entity_chain.mentions], prose)
    events = {event.id: event for event in record.events}
    published = publication_date(record.published)
    for chain in record.event_chains:
        yield from _clashing_dates([events[member] for member in chain.events], mentions, published, prose)


def _clashing_types(chain: list[Mention], prose: Prose) -> Iterator[Hint]:
    by_type: dict[str, list[Mention]] = defaultdict(list)
    for mention in sorted(chain, key=lambda mention: mention.span):
        entity_type = "time" if mention.role == "time" else mention.subtype
        if entity_type in ENTITY_TYPES:
            by_type[entity_type].append(mention)
    if len(by_type) < 2:
        return
    (usual_type, commonest), *others = sorted(by_type.items(), key=lambda each: len(each[1]), reverse=True)
    for odd_type, odd in others:
        ids = tuple(mention.id for mention in odd)
        odd_words = prose.quote(odd[0].span)
        yield make_hint(
            "clashing_entity_types",
            odd[0].span,
            mentions=[*ids, commonest[0].id],
            about=sorted((ids[0], commonest[0].id)),
            words=[prose.quote(commonest[0].span), ENTITY_TYPES[usual_type], odd_words, ENTITY_TYPES[odd_type]],
            fix=Fix("split_off", [SplitOff(layer="entity_coreference", members=ids)], odd_words),
        )


def _clashing_dates(
    chain: list[Event], mentions: dict[str, Mention], published: date | None, prose: Prose
) -> Iterator[Hint]:
    earlier: dict[str, Event] = {}
    for event in sorted(chain, key=lambda event: event.span):
        times = sorted(mention.span for argument in event.arguments if (mention := mentions[argument]).role == "time")
        if not times:
            continue
        when = prose.quote(*times[:3])
        if (other := next((other for other in earlier if expressions_clash(other, when, published)), None)) is not None:
            yield make_hint(
                "clashing_dates",
                times[0],
                events=[event.id, earlier[other].id],
                about=[event.id],
                words=[other, when],
                fix=Fix("split_off", [SplitOff(layer="event_coreference", members=(event.id,))], prose.name(event)),
            )
        elif len(earlier) < _DATES_COMPARED:
            earlier.setdefault(when, event)
