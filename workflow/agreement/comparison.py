"""Two versions of one document, side by side. The figures and the lists of disagreements both start from this."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from corpus.record import LAYERS, Event, GroupLayer, Layer, Link, Mention, Record
from workflow.agreement.alignment import Match, Words, align, align_events, align_mentions, align_words, both, joined


class Marked(NamedTuple):
    """An extent, an action or an argument, and the event that it belongs to."""

    words: Words
    event: Event
    mention: Mention | None = None


class Membership(NamedTuple):
    """An event or mention in both versions, and the group that each puts it in. None where a version lacks it."""

    items: Match[Event | Mention]
    groups: tuple[Hashable, Hashable]


@dataclass
class Comparison:
    first: Record
    second: Record

    @property
    def layers(self) -> list[Layer]:
        """Those that both have finished. A document without a cluster has no concepts."""
        finished = set(self.first.layers).intersection(self.second.layers)
        return [layer for layer in LAYERS if layer in finished and (layer != "concepts" or self.first.cluster)]

    @property
    def blind(self) -> bool:
        return bool(self.first.blind and self.second.blind)

    @cached_property
    def events(self) -> list[Match[Event]]:
        return align_events(self.first.events, self.second.events)

    @cached_property
    def mentions(self) -> list[Match[Mention]]:
        return align_mentions(self.first.mentions, self.second.mentions)

    def spans(self, layer: Layer) -> list[Match[Marked]]:
        if layer == "arguments":
            return self._arguments
        first, second = (
            [Marked(words, event) for event in record.events if (words := _words(event, layer, record.text))]
            for record in (self.first, self.second)
        )
        return _align_marked(first, second)

    def values(self, name: str) -> Iterator[tuple[Marked, Marked, str, str]]:
        """A property of the aligned events, or the role or subtype of the aligned arguments, where both have set it."""
        if name in ("role", "subtype"):
            once = {(one.mention.id, other.mention.id): (one, other) for one, other in both(self._arguments)}  # type: ignore[union-attr]
            found: list[Any] = [(*pair, *(getattr(each.mention, name) for each in pair)) for pair in once.values()]
        else:
            found = [
                (Marked(one.anchor, one), Marked(other.anchor, other), getattr(one, name), getattr(other, name))
                for one, other in both(self.events)
            ]
        return (each for each in found if each[2] and each[3])

    def memberships(self, layer: Layer) -> list[Membership]:
        first, second = (groups_of(record, layer) for record in (self.first, self.second))
        return [
            Membership((one, other), (one and first[one.id], other and second[other.id]))
            for one, other in self._items(layer)
        ]

    def links(self, layer: GroupLayer) -> list[Match[Link]]:
        """Two links are one if they have one type, their sources' chains share an item, and so do their targets'."""
        first, second = (links_of(record, layer) for record in (self.first, self.second))
        if not first and not second:
            return []
        ours, theirs = (groups_of(record, layer) for record in (self.first, self.second))
        meeting = {(ours[one.id], theirs[other.id]) for one, other in both(self._items(layer))}

        def are_one(one: Link, other: Link) -> bool:
            ends = {(ours[one.source], theirs[other.source]), (ours[one.target], theirs[other.target])}
            return one.type == other.type and ends <= meeting

        # One key for each side, as nothing is known to be the same beforehand.
        sides = [(0, link) for link in first], [(1, link) for link in second]
        matches = align(*sides, same=lambda each: each[0], closeness=lambda one, other: are_one(one[1], other[1]))
        return [(one and one[1], other and other[1]) for one, other in matches]

    def _items(self, layer: Layer) -> list[Match[Event | Mention]]:
        return [*self.mentions] if layer == "entity_coreference" else [*self.events]

    @cached_property
    def _arguments(self) -> list[Match[Marked]]:
        ours, theirs = ({mention.id: mention for mention in record.mentions} for record in (self.first, self.second))
        return [
            match
            for one, other in self.events
            for match in _align_marked(_arguments_of(one, ours), _arguments_of(other, theirs))
        ]


def groups_of(record: Record, layer: Layer) -> dict[str, Hashable]:
    """For each event or mention, a name for its group that holds throughout the cluster."""
    if layer != "concepts":
        return {member: (record.id, group[0]) for group in record.partition(layer) for member in group}  # type: ignore[arg-type]
    linked = {event: chain.concept for chain in record.event_chains if chain.concept for event in chain.events}
    return groups_of(record, "event_coreference") | linked


def links_of(record: Record, layer: Layer) -> list[Link]:
    """Links of one type between the same two chains count once."""
    links = {"entity_coreference": record.entity_links, "event_coreference": record.event_links}.get(layer)
    if not links:
        return []
    chains = groups_of(record, layer)
    return list({(chains[link.source], chains[link.target], link.type): link for link in links}.values())


def _words(event: Event, layer: Layer, text: str) -> Words:
    return (event.span,) if layer == "extents" else joined(event.action, text)


def _arguments_of(event: Event | None, mentions: dict[str, Mention]) -> list[Marked]:
    if event is None:
        return []
    # By role, so that one span in two roles meets its twins in the same order.
    arguments = sorted((mentions[key] for key in event.arguments), key=lambda mention: mention.role or "")
    return [Marked((mention.span,), event, mention) for mention in arguments]


def _align_marked(first: list[Marked], second: list[Marked]) -> list[Match[Marked]]:
    return align_words(first, second, lambda marked: marked.words)
