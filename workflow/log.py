"""The edit log of an annotation or a knowledge base: repeated edits, and what can be undone."""

from dataclasses import dataclass

from django.db.models import QuerySet
from msgspec import UNSET

from corpus.errors import Conflict, UserError
from workflow.models import Change, ChangeKind
from workflow.steps.types import Redo, Undo


@dataclass(frozen=True)
class Stacks:
    """The ids of changes, the latest last. Reverting one of `undo` is an undo; reverting one of `redo` is a redo."""

    undo: list[int]
    redo: list[int]


def earlier_answer(changes: QuerySet[Change], *, key: str, sent_version: int, version: int) -> int | None:
    """The version that this edit led to, if it was made before. A new edit must be for the current version."""
    if answer := changes.filter(key=key, index=0).values_list("version", flat=True):
        return answer[0]
    if sent_version != version:
        raise Conflict(f"this edit is for version {sent_version}, but the current version is {version}")
    return None


def stacks(changes: QuerySet[Change]) -> Stacks:
    undo: dict[int, None] = {}
    redo: dict[int, None] = {}
    for pk, kind, reverts in changes.order_by("pk").values_list("pk", "kind", "reverts_id"):
        if kind == ChangeKind.STEP:
            undo[pk] = None
            redo.clear()
        elif kind != ChangeKind.OUTSIDE:
            source, destination = (undo, redo) if kind == ChangeKind.UNDO else (redo, undo)
            del source[reverts]
            destination[pk] = None
    return Stacks(list(undo), list(redo))


def kind_of(step: Undo | Redo) -> ChangeKind:
    return ChangeKind.UNDO if isinstance(step, Undo) else ChangeKind.REDO


def change_to_revert(changes: QuerySet[Change], step: Undo | Redo) -> Change:
    both = stacks(changes)
    stack = both.undo if isinstance(step, Undo) else both.redo
    if step.of is UNSET:
        if not stack:
            raise UserError(f"there is nothing to {kind_of(step)}")
        return changes.get(pk=stack[-1])
    key, _, index = step.of.rpartition(":")
    for change in changes.filter(key=key):
        if str(change.index) == index and change.pk in stack:
            return change
    raise UserError(f"that step is no longer there to {kind_of(step)}")
