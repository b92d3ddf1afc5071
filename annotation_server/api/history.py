"""An edit log as the API gives it."""

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

from coreference.models import KnowledgeBase
from events.models import Annotation
from workflow.log import changes_of, stacks_of
from workflow.models import Decision
from workflow.steps.patches import Patch


class ChangeOut(Struct):
    """`name` is `KEY:INDEX` of its edit. An `outside` change came from elsewhere, and is undone there."""

    name: str
    version: int
    kind: Literal["step", "undo", "redo", "outside"]
    by: str | None
    at: datetime
    step: dict[str, Any]
    patch: Patch
    decisions: tuple[Decision, ...]
    reverts: str | None


class History(Struct):
    """`undo` and `redo` name the changes that those steps would revert, the next one last."""

    version: int
    changes: list[ChangeOut]
    undo: list[str]
    redo: list[str]


def history_of(owner: Annotation | KnowledgeBase) -> History:
    rows = changes_of(owner)
    names = {row.pk: row.name for row in rows}
    both = stacks_of((row.pk, row.kind, row.reverts_id) for row in rows)
    listed = [
        ChangeOut(
            name=row.name,
            version=row.version,
            kind=row.kind,  # type: ignore[arg-type]
            by=row.by.username if row.by else None,
            at=row.at,
            step=row.step,
            patch=row.patch,
            decisions=row.decisions,
            reverts=names[row.reverts_id] if row.reverts_id else None,
        )
        for row in rows
    ]
    return History(owner.version, listed, [names[pk] for pk in both.undo], [names[pk] for pk in both.redo])
