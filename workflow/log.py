"""The edit log of an annotation or a knowledge base: repeated edits, and what can be undone."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
from msgspec import UNSET

from coreference.models import KnowledgeBase
from corpus.errors import Conflict, UserError
from corpus.prepared import prepared
from events.models import Annotation
from workflow.models import Change, ChangeKind
from workflow.steps.types import Redo, Undo


@dataclass(frozen=True)
class Stacks:
    """The ids of changes, the latest last. Reverting one of `undo` is an undo; reverting one of `redo` is a redo."""

    undo: list[int]
    redo: list[int]


def earlier_answer(owner: Annotation | KnowledgeBase, *, key: str, sent_version: int) -> int | None:
    """The version that this edit led to, if it was made before. A new edit must be for the current version."""
    if answer := _answers(key=key, **_owned_by(owner)):
        return answer[0]
    if sent_version != owner.version:
        raise Conflict(f"this edit is for version {sent_version}, but the current version is {owner.version}")
    return None


def changes_of(owner: Annotation | KnowledgeBase) -> list[Change]:
    """Oldest first, up to the version that `owner` was read at."""
    return _changes(version=owner.version, **_owned_by(owner)) if owner.version else []


def stacks(changes: QuerySet[Change]) -> Stacks:
    return stacks_of(changes.order_by("pk").values_list("pk", "kind", "reverts_id"))


def stacks_of(changes: Iterable[tuple[int, str, int | None]]) -> Stacks:
    """From the id and kind of each change, oldest first, and the id of the one that it reverts."""
    undo: dict[int, None] = {}
    redo: dict[int, None] = {}
    for pk, kind, reverts in changes:
        if kind == ChangeKind.STEP:
            undo[pk] = None
            redo.clear()
        elif kind != ChangeKind.OUTSIDE and reverts:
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


def _owned_by(owner: Annotation | KnowledgeBase) -> dict[str, int]:
    return {"annotation" if isinstance(owner, Annotation) else "knowledge_base": owner.pk}


@prepared
def _answers(*, key: str, **owner: int) -> QuerySet[Change, int]:
    return Change.objects.filter(key=key, index=0, **owner).values_list("version", flat=True)


@prepared
def _changes(*, version: int, **owner: int) -> QuerySet[Change]:
    return Change.objects.filter(version__lte=version, **owner).select_related("by").order_by("pk")
