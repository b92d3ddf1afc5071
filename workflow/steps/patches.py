"""What a step changed, in a form that can be taken back.

Items are found again by value, not by place. So a change can be undone out of turn, unless a later one touched
the same items; undone in turn, it gives back the very same record.
"""

from dataclasses import replace
from typing import Any, Literal, get_args

from msgspec import Struct

from corpus.errors import UserError
from corpus.record import Record
from corpus.record_json import item_from_json, item_to_json

Part = Literal[
    "events",
    "mentions",
    "entity_chains",
    "entity_links",
    "event_chains",
    "event_links",
    "complex_events",
    "notes",
    "layers",
    "reopened",
    "dismissed_hints",
    "concepts",
]


class PartPatch(Struct, frozen=True):
    """Items as the record's JSON has them, each after its index in the list before (removed) or after (added)."""

    part: Part
    removed: tuple[tuple[int, Any], ...]
    added: tuple[tuple[int, Any], ...]


Patch = tuple[PartPatch, ...]


def difference(before: Record, after: Record) -> Patch:
    """Steps leave untouched items as the same objects, so identity is enough."""
    patches = []
    for part in get_args(Part):
        old, new = getattr(before, part), getattr(after, part)
        if old is not new and old != new:
            kept = _kept(old, new)
            patches.append(PartPatch(part, removed=_missing(old, kept), added=_missing(new, kept)))
    return tuple(patches)


def revert(record: Record, patch: Patch) -> Record:
    parts: dict[str, Any] = {}
    for change in patch:
        items = list(getattr(record, change.part))
        for index, data in reversed(change.added):
            item = item_from_json(change.part, data)
            if item not in items[index : index + 1]:
                if item not in items:
                    raise UserError(f"a later step changed the same {change.part.replace('_', ' ')}")
                index = items.index(item)
            del items[index]
        for index, data in change.removed:
            item = item_from_json(change.part, data)
            if not (isinstance(item, str) and item in items):
                items.insert(index, item)
        parts[change.part] = tuple(items)
    return replace(record, **parts)


def _kept(old: tuple[Any, ...], new: tuple[Any, ...]) -> set[object]:
    """A layer that one step reopens and finishes again moves to the end, and so counts as removed and added."""
    places = {_identity(item): place for place, item in enumerate(old)}
    kept, last = set(), -1
    for identity in map(_identity, new):
        if places.get(identity, -1) > last:
            kept.add(identity)
            last = places[identity]
    return kept


def _missing(items: tuple[Any, ...], kept: set[object]) -> tuple[tuple[int, Any], ...]:
    return tuple((index, item_to_json(item)) for index, item in enumerate(items) if _identity(item) not in kept)


def _identity(item: object) -> object:
    return item if isinstance(item, str) else id(item)
