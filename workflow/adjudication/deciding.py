"""Merging, ruling and approving. All of it is written through the curated version's edit log, and nowhere else."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import F

from clusters.models import Cluster
from coreference.models import KnowledgeBase
from corpus.batches import batches
from corpus.errors import Conflict, UserError
from corpus.models import Document, User
from corpus.progress import Progress, no_progress, part_of
from corpus.record import Record
from events.models import Annotation
from workflow.adjudication.concepts import Steps, in_parts
from workflow.adjudication.reading import MERGE, Case, Scope, concept_changes, load_cases, standing
from workflow.adjudication.summaries import Summary, load_concepts, load_summaries, stored_summaries, summarise
from workflow.annotations import lock_annotation
from workflow.draft import Draft, Signature
from workflow.edits import edit_annotation
from workflow.knowledge_base import edit_knowledge_base
from workflow.log import stacks
from workflow.models import Adjudication, Basis, Change, ChangeKind, Ruling
from workflow.steps.types import KnowledgeBaseStep, TogetherInCluster, Undo

# In one transaction, which on SQLite keeps others from saving.
_DOCUMENTS_AT_ONCE = 5


def merge(*, scope: Scope, by: User, progress: Progress = no_progress) -> None:
    """Puts what the annotators agree on into the curated version. Doing so again adds only what is new."""
    due = [pk for pk, summary in stored_summaries(scope).items() if summary is None or summary.needs_merging]
    for part in batches(due, _DOCUMENTS_AT_ONCE, part_of(progress, 0, 0.7)):
        summarise(_merge_documents(list(scope.documents.filter(pk__in=part)), by))
    if scope.cluster:
        _merge_concepts(scope.cluster, load_summaries(scope), by, part_of(progress, 0.7, 0.3))


@transaction.atomic
def rule(*, document: Document, key: str, choice: str, by: User) -> Case:
    (case,) = _merge_documents([document], by)
    curated = lock_annotation(document=document, annotator=None)
    _write(curated, case.article.ruled(key, choice), {"type": "adjudicate"}, by, Ruling(key=key, choice=choice))
    (case,) = load_cases([document])
    summarise([case])
    return case


@transaction.atomic
def rule_on_concept(*, scope: Scope, key: str, choice: str, by: User) -> None:
    assert scope.cluster is not None
    knowledge_base = _lock_concepts(scope.cluster)
    steps = load_concepts(scope.cluster, load_summaries(scope)).ruled(key, choice)
    _write_concepts(knowledge_base, steps, by, Ruling(key=key, choice=choice))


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
        knowledge_base = _lock_concepts(scope.cluster)
        _edit_concepts(knowledge_base, _undoing(ruling.change, knowledge_base.changes.all()), by)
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
    for part in batches(list(summaries), _DOCUMENTS_AT_ONCE, part_of(progress, 0.6, 0.4)):
        _approve_documents(list(scope.documents.filter(pk__in=part)), by)
    if scope.cluster:
        _see_concepts(scope.cluster)


def withdraw(*, scope: Scope) -> None:
    Annotation.objects.filter(document__in=scope.documents, annotator=None).update(approved=False)


def _locked_cases(documents: Sequence[Document]) -> list[tuple[Annotation, Case]]:
    locked = [lock_annotation(document=document, annotator=None) for document in documents]
    return list(zip(locked, load_cases(documents), strict=True))


@transaction.atomic
def _merge_documents(documents: Sequence[Document], by: User) -> list[Case]:
    found = _locked_cases(documents)
    if not (due := [(curated, case) for curated, case in found if case.needs_merging]):
        return [case for _, case in found]
    for curated, case in due:
        _merge_document(curated, case, by)
    return load_cases(documents)


def _merge_document(curated: Annotation, case: Case, by: User) -> None:
    document, article, is_first = case.document, case.article, case.row is None
    if is_first:
        by_hand = 0 if curated.approved else curated.version
        Adjudication.objects.update_or_create(document=document, defaults={"by_hand": by_hand})
    # Gold that was imported as such is taken as it is.
    if not (is_first and curated.approved) and (merged := article.merged()) != article.curated:
        _write(curated, merged, {"type": "merge"}, by, Ruling(key=MERGE) if is_first else None)
        Annotation.objects.filter(pk=curated.pk).update(approved=False)
    has_news = curated.approved or any(point.readings.changed for point in article.points)
    _see(case, as_seen=is_first or not has_news)


@transaction.atomic
def _approve_documents(documents: Sequence[Document], by: User) -> None:
    for curated, case in _locked_cases(documents):
        _approve_document(curated, case, by)


def _approve_document(curated: Annotation, case: Case, by: User) -> None:
    document = case.document
    if case.needs_merging:
        raise Conflict(f"an annotator has just changed {document}; look at it again")
    _check_settled(len(case.article.open_points()))
    finished = case.article.finished()
    if finished != case.article.curated or not curated.version:
        layers = [layer for layer in finished.layers if layer not in curated.layers]
        _write(curated, finished, {"type": "finish_layers", "layers": layers}, by, None)
    Annotation.objects.filter(pk=curated.pk).update(approved=True)
    Adjudication.objects.filter(document=document).update(by_hand=0, open=0)
    _see(case, as_seen=True)


def _see(case: Case, *, as_seen: bool) -> None:
    for source in case.sources:
        fields = {"merged": source.version} | ({"seen": source.version} if as_seen else {})
        Basis.objects.update_or_create(annotation=source, defaults=fields, create_defaults={"seen": 0} | fields)


def _see_concepts(cluster: Cluster) -> None:
    for theirs in cluster.knowledge_bases.exclude(annotator=None).exclude(basis__seen=F("version")):
        Basis.objects.update_or_create(
            knowledge_base=theirs, defaults=dict.fromkeys(("seen", "merged"), theirs.version)
        )


def _merge_concepts(cluster: Cluster, summaries: Mapping[int, Summary], by: User, progress: Progress) -> None:
    is_approved = all(summary.digest.approved for summary in summaries.values())
    if not is_approved or not Basis.objects.filter(knowledge_base__cluster=cluster).exists():
        _see_concepts(cluster)
    if is_approved and not any(summary.has_changed for summary in summaries.values()):
        return
    concepts = load_concepts(cluster, summaries)
    # Once for each state of the work, so that what the curator takes out on the board stays out.
    versions = [source for summary in summaries.values() for source in summary.sources]
    key = MERGE + sha256(repr((versions, concepts.is_due)).encode()).hexdigest()[:24]
    parts = in_parts(concepts.merged())
    for done, steps in enumerate(parts, 1):
        progress(done / len(parts))
        with transaction.atomic():
            knowledge_base = _lock_concepts(cluster)
            if any(ruling.key == key for ruling in standing(concept_changes(cluster))):
                return
            # Only the last part says that it is done, so a merge that was cut short goes on the next time.
            _write_concepts(knowledge_base, steps, by, Ruling(key=key if done == len(parts) else MERGE))


def _check_settled(count: int) -> None:
    if count:
        raise Conflict(f"{count} of the questions {'is' if count == 1 else 'are'} still open")


def _write(curated: Annotation, record: Record, step: dict[str, Any], by: User, ruling: Ruling | None) -> None:
    draft = Draft(curated, Signature(by, uuid4().hex))
    draft.record = replace(record, concepts=draft.record.concepts)
    change = draft.log(ChangeKind.STEP, step)
    draft.save()
    if ruling:
        ruling.change = change
        ruling.save(force_insert=True)


def _lock_concepts(cluster: Cluster) -> KnowledgeBase:
    return KnowledgeBase.objects.select_for_update().get_or_create(cluster=cluster, annotator=None)[0]


def _write_concepts(knowledge_base: KnowledgeBase, steps: Steps, by: User, ruling: Ruling) -> None:
    ruling.change = _edit_concepts(knowledge_base, TogetherInCluster(tuple(steps)), by)
    ruling.save(force_insert=True)


def _edit_concepts(knowledge_base: KnowledgeBase, step: KnowledgeBaseStep, by: User) -> Change:
    cluster, version, key = knowledge_base.cluster, knowledge_base.version, uuid4().hex
    edit_knowledge_base(cluster=cluster, annotator=None, by=by, version=version, key=key, steps=[step])
    return knowledge_base.changes.get(key=key)


def _undoing(change: Change, log: Any) -> Undo:
    """After an undo and a redo in the editor, it is the redo that has to be undone."""
    while later := log.filter(reverts=change).first():
        change = later
    if change.pk not in stacks(log).undo:
        raise UserError("this decision can no longer be undone here; answer its question again instead")
    return Undo(change.name)
