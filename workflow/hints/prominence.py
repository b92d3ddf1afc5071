"""Main and Background."""

from collections.abc import Iterator, Sequence

from corpus.record import Event, Record
from workflow.hints.hint import Fix, Hint, make_hint
from workflow.hints.prose import Prose
from workflow.steps.types import UpdateEvent


def prominence_hints(record: Record, prose: Prose) -> Iterator[Hint]:
    events = {event.id: event for event in record.events}
    chains = [[events[member] for member in chain.events] for chain in record.event_chains]
    chosen = {event.prominence for event in record.events}
    if "main" not in chosen and (chosen == {"background"} or (chosen and "prominence" in record.layers)):
        first = min(record.events, key=lambda event: (event.span.start, -event.span.end))
        chain = next((chain for chain in chains if first in chain), [first])
        yield make_hint("no_main_event", None, fix=Fix("make_main", _make_main(chain), prose.name(first)))
    for chain in chains:
        main = [event for event in chain if event.prominence == "main"]
        background = [event for event in chain if event.prominence == "background"]
        if main and background:
            odd = min(background, key=lambda event: event.span)
            yield make_hint(
                "mixed_prominence",
                odd.span,
                events=[event.id for event in (*background, *main)],
                about=[odd.id],
                words=[*_name_and_sentence(main[0], prose), *_name_and_sentence(odd, prose)],
                fix=Fix("make_chain_main", _make_main(background)),
            )


def _name_and_sentence(event: Event, prose: Prose) -> tuple[str, str]:
    """A chain often repeats one word, so that alone would not say which member is meant."""
    return prose.name(event), str(prose.sentence_number(event.span.start))


def _make_main(events: Sequence[Event]) -> list[UpdateEvent]:
    return [UpdateEvent(id=event.id, prominence="main") for event in events]
