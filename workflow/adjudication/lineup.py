"""All versions of one document in a row, with their events and mentions aligned, and the curated one beside them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from corpus.limits import MAX_ID_LENGTH
from corpus.record import Event, Layer, Mention, Record, Reopened
from workflow.adjudication.questions import Holder
from workflow.agreement.alignment import Match, align_events, align_mentions
from workflow.steps.items import swapped

Item = TypeVar("Item", Event, Mention)


@dataclass(frozen=True)
class Version:
    """`earlier` is how a version stood when the curator last saw it."""

    record: Record
    earlier: bool = False

    @property
    def name(self) -> str:
        return self.record.annotator or ""

    @cached_property
    def finished(self) -> set[Layer]:
        """Where absence means "no". A layer that one new item has reopened still does so for the rest."""
        return {*self.record.layers, *(entry.layer for entry in self.record.reopened)}

    def has_done(self, layer: Layer, item: str) -> bool:
        return layer in self.finished and Reopened(layer, item) not in self.record.reopened


@dataclass(eq=False, repr=False)
class Slot(Generic[Item]):
    """One event or mention, as each version that has it has it. `name` is the id that the curated one gets."""

    name: str
    identity: str
    items: dict[int, Item] = field(default_factory=dict)

    @property
    def first(self) -> Item:
        return next(iter(self.items.values()))

    def __repr__(self) -> str:
        return self.identity


class Lineup:
    """The annotators' current versions must come before the earlier ones."""

    def __init__(self, versions: Sequence[Version]) -> None:
        self.versions = versions
        self.holders = [Holder(version.name, version.earlier) for version in versions]
        self.events: list[Slot[Event]] = self._slots("events", align_events)
        self.mentions: list[Slot[Mention]] = self._slots("mentions", align_mentions)
        self._events_by_id, self._mentions_by_id = _by_id(self.events), _by_id(self.mentions)

    def event(self, version: int, identifier: str) -> Slot[Event]:
        return self._events_by_id[version, identifier]

    def mention(self, version: int, identifier: str) -> Slot[Mention]:
        return self._mentions_by_id[version, identifier]

    def having_finished(self, layer: Layer) -> list[int]:
        return [place for place, version in enumerate(self.versions) if layer in version.finished]

    def _slots(self, part: str, align: Callable[..., list[Match[Any]]]) -> list[Slot]:
        slots: list[Slot] = []
        names: set[str] = set()
        for place, version in enumerate(self.versions):
            now = next(at for at, each in enumerate(self.versions) if each.name == version.name)
            hints = {slot.items[now].id: slot for slot in slots if now in slot.items}
            items = getattr(version.record, part)
            found = _find_slots(slots, items, hints, align)
            for item in items:
                if (slot := found.get(item.id)) is None:
                    slots.append(slot := Slot(free_id(item.id, names), f"{version.name}/{part}/{item.id}"))
                    names.add(slot.name)
                slot.items[place] = item
        return slots


class Curated:
    """The curated record while points are applied to it. `added` has the slots that were not in it before.

    `known` has the places of the versions that have been merged before.
    """

    def __init__(self, lineup: Lineup, record: Record, *, known: Collection[int] = ()) -> None:
        self.record, self.known = record, known
        self.added: set[Slot] = set()
        self._ids: dict[Slot, str] = {}
        self._indexed: dict[str, tuple[object, dict[str, Any]]] = {}
        sides: tuple[tuple[Any, Any, Any], ...] = (
            (lineup.events, record.events, align_events),
            (lineup.mentions, record.mentions, align_mentions),
        )
        for slots, items, align in sides:
            found = _find_slots(slots, items, {slot.name: slot for slot in slots}, align)
            self._ids |= {slot: identifier for identifier, slot in found.items()}

    def item(self, slot: Slot[Item]) -> Item | None:
        if (identifier := self._ids.get(slot)) is None:
            return None
        items = getattr(self.record, part := _part(slot.first))
        if self._indexed.get(part, (None,))[0] is not items:
            self._indexed[part] = items, {item.id: item for item in items}
        return self._indexed[part][1].get(identifier)

    def ids(self, slots: Iterable[Slot]) -> list[str]:
        return [item.id for slot in slots if (item := self.item(slot))]

    def slots_by_id(self, slots: Iterable[Slot[Item]]) -> dict[str, Slot[Item]]:
        return {item.id: slot for slot in slots if (item := self.item(slot))}

    def free_id(self, slot: Slot) -> str:
        return free_id(slot.name, {item.id for item in getattr(self.record, _part(slot.first))})

    def adopt(self, slot: Slot, identifier: str) -> None:
        """Makes the item that was just added this slot's, with all that is known of where it came from."""
        self._ids[slot] = identifier
        self.added.add(slot)
        self.change(slot, origin=slot.first.origin, score=slot.first.score, extra=slot.first.extra)

    def change(self, slot: Slot, **fields: Any) -> None:
        """For what no other item depends on. The rest goes through `workflow.steps`."""
        item, part = self.item(slot), _part(slot.first)
        assert item is not None
        if any(getattr(item, name) != value for name, value in fields.items()):
            changed: dict[str, Any] = {part: swapped(getattr(self.record, part), item, replace(item, **fields))}
            self.record = replace(self.record, **changed)


def free_id(wanted: str, taken: Collection[str]) -> str:
    number, identifier = 1, wanted
    while identifier in taken:
        number += 1
        identifier = f"{wanted[: MAX_ID_LENGTH - 8]}-{number}"
    return identifier


def _find_slots(
    slots: Sequence[Slot], items: Sequence[Any], hints: Mapping[str, Slot], align: Callable[..., list[Match[Any]]]
) -> dict[str, Slot]:
    """By the id of each item that has one. An id is a better guide than a place, while the two still overlap."""
    found = {
        item.id: slot
        for item in items
        if (slot := hints.get(item.id)) and any(each.span.overlaps(item.span) for each in slot.items.values())
    }
    taken = set(found.values())
    free = [slot for slot in slots if slot not in taken]
    matches = align([slot.first for slot in free], [item for item in items if item.id not in found])
    return found | {twin.id: slot for slot, (_, twin) in zip(free, matches, strict=False) if twin}


def _by_id(slots: Sequence[Slot[Item]]) -> dict[tuple[int, str], Slot[Item]]:
    return {(version, item.id): slot for slot in slots for version, item in slot.items.items()}


def _part(item: Event | Mention) -> str:
    return "events" if isinstance(item, Event) else "mentions"
