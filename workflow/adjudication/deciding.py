"""A curator's answers, taking those back, and approving."""

from collections.abc import Sequence
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet

from corpus.batches import batches
from corpus.errors import Conflict, UserError
from corpus.models import Document, User
from corpus.progress import Progress, no_progress, part_of
from events.models import Annotation
from workflow.adjudication.merging import merge, merge_documents
from workflow.adjudication.reading import MERGE, Case, Scope, concept_changes, load_cases, standing
from workflow.adjudication.summaries import load_concepts, load_summaries, summarise
from workflow.adjudication.writing import (
    DOCUMENTS_AT_ONCE,
    edit_concepts,
    lock_concepts,
    locked_cases,
    note_concepts_seen,
    note_merged,
    write,
    write_concepts,
)
from workflow.annotations import lock_annotation
from workflow.edits import edit_annotation
from workflow.log import stacks
from workflow.models import Adjudication, Change, Ruling
from workflow.steps.types import Undo


@transaction.atomic
def rule(*, document: Document, key: str, choice: str, by: User) -> Case:
    (case,) = merge_documents([document], by)
    curated = lock_annotation(document=document, annotator=None)
    write(curated, case, case.article.ruled(key, choice), {"type": "adjudicate"}, by, Ruling(key=key, choice=choice))
    (case,) = load_cases([document], before=[case])
    summarise([case])
    return case


@transaction.atomic
def rule_on_concept(*, scope: Scope, key: str, choice: str, by: User) -> None:
    assert scope.cluster is not None
    knowledge_base = lock_concepts(scope.cluster)
    steps = load_concepts(scope.cluster, load_summaries(scope)).ruled(key, choice)
    write_concepts(knowledge_base, steps, by, Ruling(key=key, choice=choice))


@transaction.atomic
def undo(*, scope: Scope, by: User) -> tuple[int | None, str]:
    """Takes back the latest ruling. Returns its document, or None for a concept, and its question's key."""
    own = Change.objects.filter(annotation__document__in=scope.documents, annotation__annotator=None)
    of_concepts = standing(concept_changes(scope.cluster)) if scope.cluster else []
    answered = [ruling for ruling in (*standing(own), *of_concepts) if not ruling.key.startswith(MERGE)]
    if not answered:
        raise UserError("there is no decision to undo")
    last = max(answered, key=lambda ruling: ruling.pk)
    # Concepts that were merged afterwards rest on it.
    for ruling in (ruling for ruling in reversed(of_concepts) if ruling.pk >= last.pk):
        assert scope.cluster is not None
        knowledge_base = lock_concepts(scope.cluster)
        edit_concepts(knowledge_base, _undoing(ruling.change, knowledge_base.changes.all()), by)
    if (annotation := last.change.annotation) is None:
        return None, last.key
    document = scope.documents.get(pk=annotation.document_id)
    version = lock_annotation(document=document, annotator=None).version
    step = _undoing(last.change, annotation.changes.all())
    edit_annotation(document=document, annotator=None, by=by, version=version, key=uuid4().hex, steps=[step])
    summarise(load_cases([document]))
    return document.pk, last.key


def approve(*, scope: Scope, by: User, progress: Progress = no_progress) -> None:
    """Merges first, so that work which one person did is approved in one step."""
    merge(scope=scope, by=by, progress=part_of(progress, 0, 0.5))
    if not (summaries := load_summaries(scope, part_of(progress, 0.5, 0.1))):
        raise UserError("nobody has worked on this yet, so there is nothing to approve")
    _check_settled(sum(summary.digest.open for summary in summaries.values()))
    if scope.cluster:
        _check_settled(sum(dispute.open for dispute in load_concepts(scope.cluster, summaries).disputes()))
    for part in batches(list(summaries), DOCUMENTS_AT_ONCE, part_of(progress, 0.6, 0.4)):
        _approve_documents(list(scope.documents.filter(pk__in=part)), by)
    if scope.cluster:
        note_concepts_seen(scope.cluster)


def withdraw(*, scope: Scope) -> None:
    Annotation.objects.filter(document__in=scope.documents, annotator=None).update(approved=False)


@transaction.atomic
def _approve_documents(documents: Sequence[Document], by: User) -> None:
    for curated, case in locked_cases(documents):
        _approve_document(curated, case, by)


def _approve_document(curated: Annotation, case: Case, by: User) -> None:
    document = case.document
    if case.needs_merging:
        raise Conflict(f"an annotator has just changed {document}; look at it again")
    _check_settled(len(case.article.open_points()))
    finished = case.article.finished()
    if finished != case.article.curated or not curated.version:
        layers = [layer for layer in finished.layers if layer not in curated.layers]
        write(curated, case, finished, {"type": "finish_layers", "layers": layers}, by)
    Annotation.with_hidden.filter(pk=curated.pk).update(approved=True)
    Adjudication.objects.filter(document=document).update(by_hand=0, open=0)
    note_merged(case, as_seen=True)


def _check_settled(count: int) -> None:
    if count:
        raise Conflict(f"{count} of the questions {'is' if count == 1 else 'are'} still open")


def _undoing(change: Change, log: QuerySet[Change]) -> Undo:
    """After an undo and a redo in the editor, it is the redo that has to be undone."""
    while later := log.filter(reverts=change).first():
        change = later
    if change.pk not in stacks(log).undo:
        raise UserError("this decision can no longer be undone here; answer its question again instead")
    return Undo(change.name)
