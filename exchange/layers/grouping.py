"""Chains, links and complex events from the pairs that a file draws. What would be meaningless is counted instead."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from corpus.record import ComplexEvent, EntityChain, EventChain, Link, Record
from exchange.layers.graphs import Pair, closing_cycles, components

Side = Literal["events", "mentions"]


class Grouping:
    def __init__(self, leave: Callable[[str, str], None]) -> None:
        self._leave = leave
        self._same: dict[Side, list[Pair]] = {"events": [], "mentions": []}
        self._links: dict[Side, list[Link]] = {"events": [], "mentions": []}
        self._concepts: dict[str, list[str]] = {}
        self._complex_events: list[ComplexEvent] = []
        self._in_complex_event: set[str] = set()

    def link(self, side: Side, source: str, target: str, kind: Any) -> None:
        if kind == "identity":
            self._same[side].append((source, target))
        else:
            self._links[side].append(Link(source, target, kind))

    def give_concept(self, event: str, concept: str) -> None:
        self._concepts.setdefault(event, []).append(concept)

    def add_complex_event(self, events: list[str], label: str | None) -> None:
        listed = dict.fromkeys(events)
        free = tuple(event for event in listed if event not in self._in_complex_event)
        for _ in range(len(listed) - len(free)):
            self._leave("places of an event in a second complex event", label or "")
        if free:
            self._in_complex_event.update(free)
            self._complex_events.append(ComplexEvent(free, label))

    def added_to(self, record: Record) -> Record:
        mentions = components((mention.id for mention in record.mentions), self._same["mentions"])
        events = self._event_chains(record)
        return replace(
            record,
            entity_chains=tuple(EntityChain(tuple(chain)) for chain in mentions if len(chain) > 1),
            event_chains=tuple(
                EventChain(tuple(chain), concept) for chain, concept in events if concept or len(chain) > 1
            ),
            entity_links=self._sound_links("mentions", mentions, record),
            event_links=self._sound_links("events", [chain for chain, _ in events], record),
            complex_events=tuple(self._complex_events),
        )

    def _event_chains(self, record: Record) -> list[tuple[list[str], str | None]]:
        chains: list[tuple[list[str], str | None]] = []
        by_concept: dict[str, list[str]] = {}
        for chain in components((event.id for event in record.events), self._same["events"]):
            concept, *others = [*dict.fromkeys(c for event in chain for c in self._concepts.get(event, ()))] or [""]
            for other in others:
                self._leave("second concepts of one event chain", other)
            if concept in by_concept:
                by_concept[concept] += chain
            else:
                chains.append((chain, concept or None))
                by_concept |= {concept: chain} if concept else {}
        return chains

    def _sound_links(self, side: Side, chains: list[list[str]], record: Record) -> tuple[Link, ...]:
        links = list(dict.fromkeys(self._links[side]))
        if not links:
            return ()
        first = {member: chain[0] for chain in chains for member in chain}
        closing = closing_cycles(
            (first[link.source], first[link.target]) for link in links if link.type == "part_whole"
        )
        sound = []
        for link in links:
            is_closing = link.type == "part_whole" and (first[link.source], first[link.target]) in closing
            if is_closing or link.source == link.target:
                self._leave("links that would make something a part or token of itself", record.id or "")
            else:
                sound.append(link)
        return tuple(sound)
