"""Editing a cluster's knowledge base, and with it the annotations whose chains point into it."""

from collections.abc import Sequence
from uuid import uuid4

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from clusters.membership import current_cluster
from clusters.models import Cluster
from coreference.models import EventChain, KnowledgeBase
from corpus.errors import UserError
from corpus.models import Document, User
from corpus.prepared import prepared
from corpus.record import Record
from corpus.validation import validate_concepts
from workflow.annotations import lock_annotation
from workflow.draft import Draft, Signature
from workflow.edits import explaining
from workflow.log import change_to_revert, earlier_answer, kind_of
from workflow.models import Change, ChangeKind
from workflow.steps import types as steps
from workflow.steps.patches import difference, revert
from workflow.steps.taxonomy import apply_taxonomy_step
from workflow.store.concepts import drop_concepts, load_taxonomy, put_concepts
from workflow.store.loading import with_clusters
from workflow.suggestions import request_concept_suggestions


@transaction.atomic
def edit_knowledge_base(
    *,
    cluster: Cluster,
    annotator: User | None,
    by: User,
    version: int,
    key: str,
    steps: Sequence[steps.KnowledgeBaseStep],
) -> int:
    """Returns the new version. No annotator means the curated knowledge base."""
    knowledge_base, _ = KnowledgeBase.objects.select_for_update().get_or_create(cluster=cluster, annotator=annotator)
    answer = earlier_answer(knowledge_base, key=key, sent_version=version)
    if answer is not None:
        return answer
    edit = _Edit(knowledge_base, Signature(by, key))
    for index, step in enumerate(steps):
        edit.take(step, index)
    edit.save()
    request_concept_suggestions(cluster=cluster, annotator=annotator, by=by)
    return knowledge_base.version


@prepared
def _member(*, cluster: int, pk: int) -> QuerySet[Document]:
    return with_clusters(Document.objects.filter(membership__cluster=cluster, pk=pk)).select_related("project")


class _Edit:
    def __init__(self, knowledge_base: KnowledgeBase, signature: Signature) -> None:
        self._knowledge_base = knowledge_base
        self._signature = signature
        self._taxonomy = load_taxonomy(cluster_id=knowledge_base.cluster_id, annotator_id=knowledge_base.annotator_id)
        self._concepts = tuple(self._taxonomy.concepts.values())
        self._drafts: dict[int, Draft] = {}

    def take(self, step: steps.KnowledgeBaseStep, index: int) -> None:
        before = Record("", concepts=self._concepts)
        if isinstance(step, steps.Undo | steps.Redo):
            change = change_to_revert(self._knowledge_base.changes.all(), step)
            with explaining(f"cannot {kind_of(step)} this step, because later steps depend on it"):
                self._concepts = revert(before, change.patch).concepts
                for effect in change.effects.select_related("annotation").order_by("-pk"):
                    self._draft(effect.annotation.document_id).revert([effect])  # type: ignore[union-attr]
                self._log(kind_of(step), step, index, before, reverts=change)
        else:
            for simple in step.steps if isinstance(step, steps.TogetherInCluster) else [step]:
                self._take_simple(simple)
            self._log(ChangeKind.STEP, step, index, before)

    def save(self) -> None:
        for draft in self._drafts.values():
            draft.save(in_editor=False)
        self._knowledge_base.version += 1
        self._knowledge_base.save(update_fields=["version"])

    def _take_simple(self, step: steps.TaxonomyStep | steps.InDocument) -> None:
        if isinstance(step, steps.InDocument):
            self._draft(step.document).take(step.step)
            return
        self._concepts = apply_taxonomy_step(self._concepts, step)
        # The next step may follow parents. All else is checked once, at the end: a merge adds hundreds of concepts.
        if isinstance(step, steps.AddConcept | steps.UpdateConcept) and isinstance(step.parent, str):
            validate_concepts(self._concepts)
        elif isinstance(step, steps.DeleteConcept):
            self._repoint(step.id, None)
        elif isinstance(step, steps.MergeConcepts):
            self._repoint(step.source, step.target)

    def _repoint(self, old: str, new: str | None) -> None:
        for draft, event in self._users_of(old):
            draft.take(steps.SetConcept(event, new))

    def _users_of(self, concept: str) -> list[tuple[Draft, str]]:
        """Each annotation with a chain that points at the concept, and an event of that chain."""
        if row := self._taxonomy.row_ids.get(concept):
            for document in EventChain.objects.filter(concept=row).values_list("annotation__document_id", flat=True):
                self._draft(document)
        return [
            (draft, chain.events[0])
            for draft in self._drafts.values()
            for chain in draft.record.event_chains
            if chain.concept == concept
        ]

    def _draft(self, document_id: int) -> Draft:
        if document_id not in self._drafts:
            cluster = self._knowledge_base.cluster_id
            found = _member(cluster=cluster, pk=document_id)
            annotation = lock_annotation(document=found[0], annotator=self._knowledge_base.annotator) if found else None
            if annotation is None or current_cluster(annotation.document) != cluster:
                raise UserError(f"document {document_id} is not in this cluster")
            # A key of its own: the client may use this edit's key for an edit of the annotation too.
            signature = Signature(self._signature.by, uuid4().hex)
            self._drafts[document_id] = Draft(annotation, signature, taxonomy=self._taxonomy)
        return self._drafts[document_id]

    def _log(
        self, kind: ChangeKind, step: object, index: int, before: Record, *, reverts: Change | None = None
    ) -> None:
        validate_concepts(self._concepts)
        gone = self._taxonomy.concepts.keys() - {concept.id for concept in self._concepts}
        for concept in gone:
            if users := self._users_of(concept):
                raise UserError(f"concept {concept} is used in {users[0][0].annotation.document}")
        put_concepts(self._knowledge_base.pk, self._taxonomy, self._concepts)
        drop_concepts(self._taxonomy, gone)
        as_json = msgspec.to_builtins(step)
        change = Change.objects.create(
            knowledge_base=self._knowledge_base,
            version=self._knowledge_base.version + 1,
            key=self._signature.key,
            index=index,
            kind=kind,
            step=as_json,
            patch=difference(before, Record("", concepts=self._concepts)),
            reverts=reverts,
            by=self._signature.by,
        )
        # Only the cause keeps a step of many parts whole, or the log would grow with the square of their number.
        brief = as_json | {"steps": []} if isinstance(step, steps.TogetherInCluster) else as_json
        for draft in self._drafts.values():
            if draft.has_unlogged_work:
                draft.log(ChangeKind.OUTSIDE, brief, cause=change)
