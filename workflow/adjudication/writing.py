"""All that adjudication changes is written through the curated version's edit logs, and nowhere else."""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from django.db.models import F

from clusters.models import Cluster
from coreference.models import KnowledgeBase
from corpus.models import Document, User
from corpus.record import Record
from events.models import Annotation
from workflow.adjudication.concepts import Steps
from workflow.adjudication.reading import Case, load_cases
from workflow.annotations import lock_annotation
from workflow.draft import Draft, Signature
from workflow.knowledge_base import edit_knowledge_base
from workflow.models import Basis, Change, ChangeKind, Ruling
from workflow.steps.types import KnowledgeBaseStep, TogetherInCluster

# In one transaction, which on SQLite keeps others from saving.
DOCUMENTS_AT_ONCE = 5


def locked_cases(documents: Sequence[Document]) -> list[tuple[Annotation, Case]]:
    """Each with its curated annotation."""
    # An edit on the board locks its concepts and then articles in any order, so each could wait for the other.
    concepts = KnowledgeBase.objects.filter(cluster__members__document__in=documents, annotator=None)
    list(concepts.select_for_update(of=["self"]))
    locked = [lock_annotation(document=document, annotator=None) for document in documents]
    return list(zip(locked, load_cases(documents), strict=True))


def write(
    curated: Annotation, case: Case, record: Record, step: dict[str, Any], by: User, ruling: Ruling | None = None
) -> None:
    draft = Draft(curated, Signature(by, uuid4().hex))
    draft.become(record, made_from=case.article.curated)
    change = draft.log(ChangeKind.STEP, step)
    draft.save(in_editor=False)
    if ruling:
        ruling.change = change
        ruling.save(force_insert=True)


def lock_concepts(cluster: Cluster) -> KnowledgeBase:
    return KnowledgeBase.objects.select_for_update().get_or_create(cluster=cluster, annotator=None)[0]


def write_concepts(knowledge_base: KnowledgeBase, steps: Steps, by: User, ruling: Ruling) -> None:
    ruling.change = edit_concepts(knowledge_base, TogetherInCluster(tuple(steps)), by)
    ruling.save(force_insert=True)


def edit_concepts(knowledge_base: KnowledgeBase, step: KnowledgeBaseStep, by: User) -> Change:
    cluster, version, key = knowledge_base.cluster, knowledge_base.version, uuid4().hex
    edit_knowledge_base(cluster=cluster, annotator=None, by=by, version=version, key=key, steps=[step])
    return knowledge_base.changes.get(key=key)


def note_merged(case: Case, *, as_seen: bool) -> None:
    """Without `as_seen`, the curator has yet to be told of what changed."""
    Basis.objects.bulk_create(
        [Basis(annotation=each, merged=each.version, seen=each.version if as_seen else 0) for each in case.sources],
        update_conflicts=True,
        unique_fields=["annotation"],
        update_fields=["merged", "seen"] if as_seen else ["merged"],
    )


def note_concepts_seen(cluster: Cluster) -> None:
    for theirs in cluster.knowledge_bases.exclude(annotator=None).exclude(basis__seen=F("version")):
        Basis.objects.update_or_create(
            knowledge_base=theirs, defaults=dict.fromkeys(("seen", "merged"), theirs.version)
        )
