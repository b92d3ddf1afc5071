"""Choosing a project's live model, and how its suggestions have fared. Imports no torch."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Q

from corpus.errors import NotFound, UserError
from corpus.jobs import enqueue
from corpus.models import Job, Project, User
from corpus.record import Layer
from ml.models import ModelChoice, ModelVersion
from workflow.models import Suggestion, SuggestionState


@dataclass(frozen=True)
class LayerResult:
    """The layer's main figure on the dev clusters, from 0 to 100: of the new head, of the one that was live then,
    and of the trivial baseline. Null means that there was nothing to score."""

    documents: int
    score: float | None
    previous: float | None
    baseline: float | None
    adopted: bool


@dataclass(frozen=True)
class Acceptance:
    model: str
    layer: Layer
    accepted: int
    rejected: int


def choice_of(project: Project) -> ModelChoice:
    """The stored one, or else the defaults."""
    return ModelChoice.objects.select_related("live").filter(project=project).first() or ModelChoice(project=project)


def change_choice(project: Project, **fields: object) -> None:
    ModelChoice.objects.update_or_create(project=project, defaults=fields)


def usable_version(project: Project, number: int) -> ModelVersion:
    if (version := project.model_versions.filter(number=number).first()) is None:
        raise NotFound(f"There is no version {number}.")
    if not version.archive:
        raise UserError(f"Version {number} beat the live model in no layer, and was not kept.")
    return version


def make_live(project: Project, number: int | None) -> None:
    """None goes back to the starter."""
    change_choice(project, live=None if number is None else usable_version(project, number))


def silence(project: Project, layers: Sequence[Layer]) -> None:
    change_choice(project, silenced=tuple(dict.fromkeys(layers)))
    waiting = Suggestion.objects.filter(annotation__document__project=project, state=SuggestionState.PENDING)
    waiting.filter(layer__in=layers, batch=None).update(state=SuggestionState.WITHDRAWN)


def acceptance(project: Project) -> list[Acceptance]:
    decided = Suggestion.objects.filter(decided_by__isnull=False, annotation__document__project=project)
    counts = decided.values("model", "layer").annotate(
        accepted=Count("pk", filter=Q(state=SuggestionState.ACCEPTED)),
        rejected=Count("pk", filter=Q(state=SuggestionState.REJECTED)),
    )
    return [Acceptance(**row) for row in counts.order_by("model", "layer")]


def training_subject(project: Project) -> str:
    return f"train:{project.pk}"


def request_training(*, project: Project, by: User | None) -> Job:
    return enqueue("train", {}, project=project, by=by, subject=training_subject(project))
