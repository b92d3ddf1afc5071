"""Editing an annotation: all steps or none, once for each key, on the version that the editor saw."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec
from django.db import transaction

from corpus.errors import UserError
from corpus.models import Document, User
from workflow.annotations import lock_annotation
from workflow.draft import Draft, Signature
from workflow.log import change_to_revert, earlier_answer, kind_of
from workflow.models import ChangeKind
from workflow.steps.types import AnnotationStep, Redo, Restore, Together, Undo


@transaction.atomic
def edit_annotation(
    *, document: Document, annotator: User | None, by: User, version: int, key: str, steps: Sequence[AnnotationStep]
) -> int:
    """Returns the new version."""
    annotation = lock_annotation(document=document, annotator=annotator)
    answer = earlier_answer(annotation, key=key, sent_version=version)
    if answer is not None:
        return answer
    draft = Draft(annotation, Signature(by, key))
    for step in steps:
        _take(draft, step)
    draft.save(in_editor=True)
    return annotation.version


@contextmanager
def explaining(refusal: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"{refusal}: {error}") from None


def _take(draft: Draft, step: AnnotationStep) -> None:
    changes = draft.annotation.changes.all()
    as_json = msgspec.to_builtins(step)
    if isinstance(step, Undo | Redo):
        change = change_to_revert(changes, step)
        with explaining(f"cannot {kind_of(step)} this step, because later steps depend on it"):
            draft.revert([change])
            draft.log(kind_of(step), as_json, reverts=change)
    elif isinstance(step, Restore):
        if not 0 <= step.version <= draft.annotation.version:
            raise UserError(f"there is no version {step.version}")
        with explaining(f"cannot restore version {step.version}"):
            draft.revert(changes.filter(version__gt=step.version).order_by("-pk"))
            draft.log(ChangeKind.STEP, as_json)
    else:
        for simple in step.steps if isinstance(step, Together) else [step]:
            draft.take(simple)
        draft.log(ChangeKind.STEP, as_json)
