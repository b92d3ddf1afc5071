"""Suggestions: asking for them, storing what a model proposes, and listing those that wait."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from hashlib import blake2b

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from clusters.models import Cluster
from corpus.jobs import enqueue
from corpus.models import UNFINISHED, Import, Job, Project, User
from corpus.prepared import prepared
from corpus.proposals import ConceptProposal, LinkProposal, Reason
from corpus.record import Layer, Record
from events.models import Annotation
from workflow.blindness import is_withheld
from workflow.models import Suggestion, SuggestionState
from workflow.overtaken import Overtaken
from workflow.steps.types import Join, RecordStep, SetConcept

_UNDECIDED = (SuggestionState.PENDING, SuggestionState.WITHDRAWN)
# Anything larger goes to the models queue, where it keeps no other annotator waiting.
_QUICK_CHARACTERS = 30_000
_QUICK_DOCUMENTS = 40


@dataclass(frozen=True)
class Proposal:
    """Steps that a model would take. `events` and `mentions` are the existing ones that they are about."""

    layer: Layer
    steps: tuple[RecordStep, ...]
    score: float | None
    events: tuple[str, ...] = ()
    mentions: tuple[str, ...] = ()
    reasons: tuple[Reason, ...] = ()

    @classmethod
    def of_link(cls, link: LinkProposal) -> "Proposal":
        members = tuple(sorted(link.members))
        events, mentions = ((), members) if link.layer == "entity_coreference" else (members, ())
        return cls(link.layer, (Join(link.layer, members),), link.score, events, mentions, link.reasons)

    @classmethod
    def of_concept(cls, link: ConceptProposal) -> "Proposal":
        return cls("concepts", (SetConcept(link.event, link.concept),), link.score, (link.event,), (), link.reasons)

    def as_row(self, annotation_id: int, *, model: str, batch: Import | None = None) -> Suggestion:
        return Suggestion(
            annotation_id=annotation_id,
            layer=self.layer,
            steps=self.steps,
            fingerprint=blake2b(msgspec.json.encode(self.steps), digest_size=16).hexdigest(),
            events=self.events,
            mentions=self.mentions,
            reasons=self.reasons,
            score=self.score,
            model=model,
            batch=batch,
        )


def suggestion_subject(annotation: Annotation) -> str:
    return f"suggest:{annotation.pk}"


def concept_subject(cluster: Cluster, annotator: User | None) -> str:
    return f"concepts:{cluster.pk}:{annotator.pk if annotator else 0}"


def is_refreshing(subject: str) -> bool:
    return bool(_unfinished_jobs(subject=subject))


@prepared
def _unfinished_jobs(*, subject: str) -> QuerySet[Job, int]:
    return Job.objects.filter(subject=subject, state__in=UNFINISHED).values_list("pk", flat=True)


def request_suggestions(*, annotation: Annotation, by: User | None) -> Job:
    """A burst of edits shares one job."""
    return enqueue(
        "suggest" if len(annotation.document.text) <= _QUICK_CHARACTERS else "suggest_long",
        {"annotation": annotation.pk},
        project=annotation.document.project,
        by=by,
        subject=suggestion_subject(annotation),
    )


def request_concept_suggestions(*, cluster: Cluster, annotator: User | None, by: User | None) -> Job:
    return enqueue(
        "suggest_concepts" if cluster.members.count() <= _QUICK_DOCUMENTS else "suggest_many_concepts",
        {"cluster": cluster.pk, "annotator": annotator.pk if annotator else None},
        project=cluster.project,
        by=by,
        subject=concept_subject(cluster, annotator),
    )


def note_finished_work(project: Project) -> None:
    """A worker then counts whether there is enough to retrain on."""
    enqueue("consider_training", {}, project=project, by=None, subject=f"consider-training:{project.pk}")


def replace_suggestions(
    *, annotation: Annotation, layers: Collection[Layer], proposals: Iterable[Proposal], model: str
) -> bool:
    """Makes these the model's waiting suggestions in `layers`. Decided and imported ones stay as they are.

    Does nothing, and returns False, if the annotation has been edited since it was read.
    """
    proposed = {row.fingerprint: row for row in (each.as_row(annotation.pk, model=model) for each in proposals)}
    # Saves wait for this lock, so it is taken as late as can be.
    with transaction.atomic():
        if not _lock_at_version(pk=annotation.pk, version=annotation.version):
            return False
        if not is_withheld(annotation):
            _store(proposed, annotation, layers)
    return True


@prepared
def _lock_at_version(*, pk: int, version: int) -> QuerySet[Annotation, int]:
    return Annotation.with_hidden.select_for_update().filter(pk=pk, version=version).values_list("pk", flat=True)


def _store(proposed: dict[str, Suggestion], annotation: Annotation, layers: Collection[Layer]) -> None:
    changed, withdrawn = [], []
    for old in Suggestion.with_hidden.filter(annotation=annotation).defer("steps"):
        new = proposed.pop(old.fingerprint, None)
        if old.state not in _UNDECIDED or old.batch_id or old.layer not in layers:
            continue
        if new is None:
            withdrawn += [old.pk] if old.state == SuggestionState.PENDING else []
        elif (new.state, new.score, new.reasons, new.model) != (old.state, old.score, old.reasons, old.model):
            changed.append(new)
    Suggestion.with_hidden.filter(pk__in=withdrawn).update(state=SuggestionState.WITHDRAWN)
    Suggestion.with_hidden.bulk_create(
        [*changed, *proposed.values()],
        update_conflicts=True,
        unique_fields=["annotation", "fingerprint"],
        update_fields=["state", "score", "reasons", "model"],
    )


def waiting_suggestions(*, annotation: Annotation, record: Record) -> list[Suggestion]:
    """The likeliest first, without those that the annotation has overtaken. Blind work gets none."""
    if annotation.pk is None or is_withheld(annotation):
        return []
    return still_open(_pending(annotation=annotation.pk), record)


def has_suggestions(annotation: Annotation) -> bool:
    return bool(_pending(annotation=annotation.pk))


@prepared
def _pending(*, annotation: int) -> QuerySet[Suggestion]:
    return Suggestion.objects.filter(annotation=annotation, state=SuggestionState.PENDING)


def still_open(pending: Iterable[Suggestion], record: Record) -> list[Suggestion]:
    if not (suggestions := list(pending)):
        return []
    events = {event.id for event in record.events}
    mentions = {mention.id for mention in record.mentions}
    open_ones = [
        suggestion
        for suggestion in suggestions
        if events.issuperset(suggestion.events) and mentions.issuperset(suggestion.mentions)
    ]
    overtaken = Overtaken(record)
    return sorted(
        (suggestion for suggestion in open_ones if not overtaken.covers(suggestion.steps[0])),
        key=lambda suggestion: (-(suggestion.score or 0), suggestion.pk),
    )


def rejected_links(annotation: Annotation) -> list[LinkProposal]:
    """Without these, the next run of a model would propose the same links again."""
    rejected = Suggestion.objects.filter(annotation=annotation, state=SuggestionState.REJECTED)
    return [
        LinkProposal(step.layer, step.members, suggestion.score or 0)
        for suggestion in rejected
        for step in suggestion.steps
        if isinstance(step, Join)
    ]
