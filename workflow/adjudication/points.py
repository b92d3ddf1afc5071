"""A point is one thing that versions can agree or differ on. These are the points about events and mentions."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from corpus.record import PROPERTIES, Event, Layer, Mention, Span
from workflow.adjudication.lineup import Curated, Lineup, Slot
from workflow.adjudication.questions import QuestionKind, Reading, Readings
from workflow.agreement.alignment import Words, joined
from workflow.agreement.differences import words_of
from workflow.steps import spans
from workflow.steps.types import AddEvent, AddMention, UpdateEvent


class Point(ABC):
    kind: ClassVar[QuestionKind]
    can_be_both: ClassVar[bool] = False

    def __init__(self, lineup: Lineup, layer: Layer, slots: Sequence[Slot], said: Mapping[int, Any]) -> None:
        """`slots` are those that it is about, its subject first."""
        self.lineup, self.layer, self.slots = lineup, layer, slots
        self.readings = Readings((self.kind, layer, self.place), dict(sorted(said.items())), lineup.holders)

    @property
    def place(self) -> tuple[Slot, ...]:
        return (self.slots[0],)

    def is_new(self, curated: Curated) -> bool:
        """Whether no earlier merge has dealt with it."""
        return self.readings.said.keys().isdisjoint(curated.known)

    @property
    def subject(self) -> Reading:
        return Reading(words_of(self.slots[0].first))

    @property
    def within(self) -> Span | None:
        """The extent of the event that it is a part of."""
        return None

    def is_possible(self, curated: Curated) -> bool:
        return all(curated.item(slot) for slot in self.place)

    def merge(self, curated: Curated, *, only_added: bool) -> None:
        """Puts in what is agreed: what is new or, with `only_added`, what comes along with an item just chosen."""
        is_due = (not only_added and self.is_new(curated)) or not curated.added.isdisjoint(self.slots)
        if is_due and self.is_possible(curated) and (agreed := self.agreed()):
            self.apply(curated, agreed)

    def agreed(self) -> list[Any]:
        return [] if self.readings.disputed else [each for each in self.readings.distinct if each is not None]

    @abstractmethod
    def apply(self, curated: Curated, chosen: list[Any]) -> None: ...

    @abstractmethod
    def show(self, reading: Any) -> Reading: ...


class Extent(Point):
    kind = "extent"
    can_be_both = True

    def is_possible(self, curated: Curated) -> bool:
        return True

    def agreed(self) -> list[Any]:
        return [] if None in self.readings.distinct else [_shared(self.readings.distinct)]

    def merge(self, curated: Curated, *, only_added: bool) -> None:
        if not curated.item(self.slots[0]):
            super().merge(curated, only_added=only_added)

    def apply(self, curated: Curated, chosen: list[Span]) -> None:
        slot = self.slots[0]
        event = curated.item(slot)
        if not chosen:
            if event:
                curated.record = spans.delete_event(curated.record, event.id, "manual")
            return
        if event is None:
            added = AddEvent(curated.free_id(slot), chosen[0])
            curated.record = spans.add_event(curated.record, added, "manual")
            curated.adopt(slot, added.id)
        else:
            action = event.action if all(map(chosen[0].contains, event.action)) else None
            _update(curated, slot, span=chosen[0], action=action)
        for span in chosen[1:]:
            self._add_beside(curated, next(item for item in slot.items.values() if item.span == span))

    def show(self, reading: Span) -> Reading:
        return Reading((reading,))

    def _add_beside(self, curated: Curated, event: Event) -> None:
        if any(each.span == event.span for each in curated.record.events):
            return
        slot = self.slots[0]
        added = AddEvent(
            curated.free_id(slot), event.span, event.action, event.prominence, event.sentiment, event.realis
        )
        curated.record = spans.add_event(curated.record, added, event.origin)
        version = next(version for version, item in slot.items.items() if item is event)
        for mention in curated.ids(self.lineup.mention(version, argument) for argument in event.arguments):
            curated.record = spans.attach_argument(curated.record, added.id, mention)


class _OfEvent(Point):
    @property
    def within(self) -> Span:
        span: Span = self.slots[0].first.span
        return span


class Action(_OfEvent):
    kind = "action"
    can_be_both = True

    def apply(self, curated: Curated, chosen: list[Words]) -> None:
        slot, text = self.slots[0], curated.record.text
        event = curated.item(slot)
        assert event is not None
        action = joined(tuple(fragment for words in chosen for fragment in words), text)
        # In the fragments that its annotator made, if one did.
        action = next((item.action for item in slot.items.values() if joined(item.action, text) == action), action)
        edges = [edge for span in (event.span, *action) for edge in span]
        _update(curated, slot, span=Span(min(edges), max(edges)), action=action)

    def show(self, reading: Words) -> Reading:
        return Reading(reading)


class Value(_OfEvent):
    kind = "value"

    def apply(self, curated: Curated, chosen: list[str]) -> None:
        _update(curated, self.slots[0], **{self.layer: next(iter(chosen), None)})

    def show(self, reading: str) -> Reading:
        return Reading(value=reading)


class _OfMention(Point):
    """`slots` go on with the events that it is an argument of."""

    @property
    def within(self) -> Span | None:
        return self.slots[1].first.span if len(self.slots) > 1 else None


class MentionSpan(_OfMention):
    """A reading is a span, or the event that the mention is."""

    kind = "mention"
    can_be_both = True

    def __init__(self, lineup: Lineup, slot: Slot[Mention], holders: Mapping[int, list[Slot[Event]]]) -> None:
        events = list(dict.fromkeys(event for own in holders.values() for event in own))
        layer: Layer = "arguments" if events else "entity_coreference"
        # A version without the event has not said that the event lacks this argument.
        lacking = [at for at in lineup.having_finished(layer) if not events or any(at in e.items for e in events)]
        said = {at: lineup.event(at, item.event) if item.event else item.span for at, item in slot.items.items()}
        super().__init__(lineup, layer, [slot, *events], dict.fromkeys(lacking) | said)
        self._needs_an_event = all(version in holders for version in slot.items)

    def is_possible(self, curated: Curated) -> bool:
        return not self._needs_an_event or bool(curated.ids(self.slots))

    def agreed(self) -> list[Any]:
        if None in self.readings.distinct or not self.readings.disputed:
            return super().agreed()
        return [_shared([item.span for item in self.slots[0].items.values()])]

    def merge(self, curated: Curated, *, only_added: bool) -> None:
        if not curated.item(self.slots[0]):
            super().merge(curated, only_added=only_added)
        elif not self.readings.disputed:
            self.follow_event(curated, self.readings.distinct)

    def follow_event(self, curated: Curated, chosen: list[Any]) -> None:
        """A mention can be an event only once that event is there."""
        if chosen and chosen[0] in curated.added and curated.item(self.slots[0]):
            self.apply(curated, chosen[:1])

    def apply(self, curated: Curated, chosen: list[Span | Slot[Event]]) -> None:
        slot = self.slots[0]
        mention = curated.item(slot)
        if not chosen:
            if mention:
                curated.record = spans.delete_mention(curated.record, mention.id, "manual")
            return
        if mention is None:
            added = AddMention(curated.free_id(slot), slot.first.span)
            curated.record = spans.add_mention(curated.record, added, "manual")
            curated.adopt(slot, added.id)
        event = curated.item(chosen[0]) if isinstance(chosen[0], Slot) else None
        curated.change(slot, span=event.span if event else _span_of(chosen[0]), event=event and event.id)
        for reading in chosen[1:]:
            self._add_beside(curated, reading)

    def show(self, reading: Span | Slot[Event]) -> Reading:
        return Reading((_span_of(reading),), "event" if isinstance(reading, Slot) else None)

    def _add_beside(self, curated: Curated, reading: Span | Slot[Event]) -> None:
        if any(each.span == _span_of(reading) for each in curated.record.mentions):
            return
        version = next(version for version, said in self.readings.said.items() if said == reading)
        mention = self.slots[0].items[version]
        added = AddMention(curated.free_id(self.slots[0]), mention.span, mention.role, mention.subtype)
        curated.record = spans.add_mention(curated.record, added, mention.origin)
        theirs = (e for e in self.slots[1:] if version in e.items and mention.id in e.items[version].arguments)
        for event in curated.ids(theirs):
            curated.record = spans.attach_argument(curated.record, event, added.id)


class Role(_OfMention):
    """A reading is a role with its subtype."""

    kind = "role"

    def agreed(self) -> list[Any]:
        roles = {reading and reading[0] for reading in self.readings.distinct}
        return super().agreed() or [(role, None) for role in roles if role and len(roles) == 1]

    def merge(self, curated: Curated, *, only_added: bool) -> None:
        # Its events being added is no reason to take back what the curator has decided on it.
        if (mention := curated.item(self.slots[0])) and mention.role is None:
            super().merge(curated, only_added=only_added)

    def apply(self, curated: Curated, chosen: list[tuple[str, str | None]]) -> None:
        role, subtype = next(iter(chosen), (None, None))
        curated.change(self.slots[0], role=role, subtype=subtype)

    def show(self, reading: tuple[str, str | None]) -> Reading:
        return Reading(value=" ".join(filter(None, reading)))


class Argument(_OfMention):
    """Whether a mention belongs to an event, among the versions that have both."""

    kind = "argument"

    @property
    def place(self) -> tuple[Slot, ...]:
        return tuple(self.slots)

    def apply(self, curated: Curated, chosen: list[bool]) -> None:
        mention, event = curated.ids(self.slots)
        curated.record = (spans.attach_argument if chosen else spans.detach_argument)(curated.record, event, mention)

    def show(self, reading: bool) -> Reading:
        return Reading(related=[words_of(self.slots[1].first)])


def span_points(lineup: Lineup) -> Iterator[Point]:
    """Each after those that it depends on."""
    text = lineup.versions[0].record.text
    lacking = dict.fromkeys(lineup.having_finished("extents"))
    attached: dict[tuple[Slot, Slot], list[int]] = defaultdict(list)
    holders: dict[Slot, dict[int, list[Slot]]] = defaultdict(lambda: defaultdict(list))
    for event in lineup.events:
        yield Extent(lineup, "extents", [event], lacking | {at: item.span for at, item in event.items.items()})
        actions = {at: joined(item.action, text) for at, item in event.items.items()}
        yield Action(lineup, "actions", [event], _with_a_say(lineup, "actions", actions))
        for layer in PROPERTIES:
            values = {at: getattr(item, layer) for at, item in event.items.items()}
            yield Value(lineup, layer, [event], _with_a_say(lineup, layer, values))
        for at, item in event.items.items():
            for mention in (lineup.mention(at, argument) for argument in item.arguments):
                attached[mention, event].append(at)
                holders[mention][at].append(event)
    for mention in lineup.mentions:
        yield (point := MentionSpan(lineup, mention, dict(holders[mention])))
        roles = {at: item.role and (item.role, item.subtype) for at, item in mention.items.items()}
        yield Role(lineup, "arguments", point.slots, _with_a_say(lineup, "arguments", roles))
    for (mention, event), versions in attached.items():
        said = {at: at in versions for at in mention.items if at in event.items}
        yield Argument(lineup, "arguments", [mention, event], _with_a_say(lineup, "arguments", said))


def _with_a_say(lineup: Lineup, layer: Layer, values: Mapping[int, Any]) -> dict[int, Any]:
    return {at: value or None for at, value in values.items() if value or layer in lineup.versions[at].finished}


def _update(curated: Curated, slot: Slot[Event], **fields: Any) -> None:
    event = curated.item(slot)
    assert event is not None
    curated.record = spans.update_event(curated.record, UpdateEvent(event.id, **fields), event.origin)


def _shared(readings: Sequence[Span]) -> Span:
    """Until the curator has chosen, an item whose edges differ has the words that all agree on."""
    start, end = max(span.start for span in readings), min(span.end for span in readings)
    return Span(start, end) if start < end else readings[0]


def _span_of(reading: Span | Slot[Event]) -> Span:
    return reading.first.span if isinstance(reading, Slot) else reading
