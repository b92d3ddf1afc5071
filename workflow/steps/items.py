"""Finding and replacing the items of a record."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import UNSET, Struct, structs

from corpus.errors import UserError
from corpus.record import Concept, Event, Mention, Note, Origin

Item = TypeVar("Item")
Identified = TypeVar("Identified", Event, Mention, Concept, Note)


def find(items: Iterable[Identified], identifier: str, kind: str) -> Identified:
    for item in items:
        if item.id == identifier:
            return item
    raise UserError(f"there is no {kind} {identifier}")


def swapped(items: tuple[Item, ...], old: Item, new: Item) -> tuple[Item, ...]:
    return tuple(new if item is old else item for item in items)


def without(items: tuple[Item, ...], old: Item) -> tuple[Item, ...]:
    return tuple(item for item in items if item is not old)


def given(step: Struct) -> dict[str, Any]:
    """The fields that the step names."""
    return {name: value for name, value in structs.asdict(step).items() if value is not UNSET}


def mixed(*origins: Origin) -> Origin:
    """What a person and a model both had a hand in is `edited`."""
    return origins[0] if len(set(origins)) == 1 else "edited"
