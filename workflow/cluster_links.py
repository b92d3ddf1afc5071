"""What a move does to annotations: a concept belongs to one cluster, so links to it cannot come along."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from coreference.models import EventChain
from corpus.errors import Conflict
from corpus.models import User
from corpus.record import CURATED
from events.models import Annotation
from workflow.annotations import lock_annotation
from workflow.draft import Draft, Signature
from workflow.models import Change, ChangeKind, Suggestion, SuggestionState
from workflow.steps.types import ReopenLayers, SetConcept
from workflow.store.loading import with_documents


@dataclass(frozen=True)
class Unlink:
    """The concepts that one person has linked in one document."""

    number: int
    document: str
    annotator: str
    concepts: list[str]


class WouldUnlink(Conflict):
    def __init__(self, unlinks: list[Unlink]) -> None:
        lost = "; ".join(f"{each.document}, by {each.annotator}: {', '.join(each.concepts)}" for each in unlinks)
        super().__init__(f"This unlinks concepts ({lost}). Send it again with confirm to go ahead.")
        self.unlinks = unlinks


def concept_links(documents: Collection[int]) -> list[Unlink]:
    chains = EventChain.objects.filter(annotation__document__in=documents, concept__isnull=False)
    labels = defaultdict(list)
    for annotation, key, label in chains.order_by("pk").values_list("annotation", "concept__key", "concept__label"):
        labels[annotation].append(label or key)
    linked = Annotation.with_hidden.filter(pk__in=labels).order_by("pk")
    rows = linked.values_list("pk", "document", "document__title", "document__key", "annotator__username")
    return [Unlink(number, title or key, name or CURATED, labels[pk]) for pk, number, title, key, name in rows]


def unlink_concepts(documents: Collection[int], *, step: Any, by: User | None) -> list[int]:
    """Call before the documents move. Reopens their concepts, and returns the ids of the changes."""
    changes = []
    for annotation in with_documents(Annotation.objects.filter(document__in=documents, version__gt=0)).order_by("pk"):
        draft = _draft(annotation, by)
        before = draft.record
        for chain in before.event_chains:
            if chain.concept is not None:
                draft.take(SetConcept(chain.events[0], None))
        draft.take(ReopenLayers(("concepts",)))
        if draft.record != before:
            changes.append(draft.log(ChangeKind.OUTSIDE, step).pk)
            draft.save(in_editor=False)
    waiting = Suggestion.objects.filter(
        annotation__document__in=documents, layer="concepts", state=SuggestionState.PENDING
    )
    waiting.update(state=SuggestionState.WITHDRAWN)
    return changes


def relink_concepts(changes: Collection[int], *, by: User | None) -> None:
    """Call when the documents are back where they were."""
    for change in Change.objects.filter(pk__in=changes).order_by("-pk"):
        draft = _draft(with_documents(Annotation.objects.all()).get(changes=change), by)
        draft.revert([change])
        draft.log(ChangeKind.OUTSIDE, {"type": "undo"})
        draft.save(in_editor=False)


def _draft(annotation: Annotation, by: User | None) -> Draft:
    locked = lock_annotation(document=annotation.document, annotator=annotation.annotator)
    return Draft(locked, Signature(by, uuid4().hex))
