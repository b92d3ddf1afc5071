"""Practice: a newcomer annotates a private copy of a gold document, and is shown how it differs from gold."""

from dataclasses import dataclass
from statistics import fmean

from django.db import transaction
from django.db.models import Q, QuerySet

from corpus.errors import NotFound, UserError
from corpus.models import OVERSEERS, Document, Membership, Project, Role
from corpus.record import Layer
from events.models import Annotation
from workflow.access import documents_visible_to
from workflow.agreement.comparison import Comparison
from workflow.agreement.differences import Difference, differences
from workflow.annotations import annotation_of
from workflow.models import Attempt, Exercise
from workflow.store.loading import load_records, with_clusters

_COPIES = "practice/"
_COPIED = ("title", "source", "published", "language", "sentences", "names", "text")
_MEASURES = ("f1", "observed", "conll_f1")
_SPAN_LAYERS = ("extents", "actions", "arguments")


@dataclass(frozen=True)
class PracticeScore:
    """From 0 to 100, over the layers that have been compared. Each counts as it was before its gold was shown."""

    name: str
    score: float | None
    layers: int


@dataclass(frozen=True)
class ExerciseOut:
    """`copy` is the number of the document to annotate, once started. Only curators and admins see others' scores."""

    number: int
    title: str
    copy: int | None
    scores: list[PracticeScore]


@dataclass(frozen=True)
class LayerMark:
    """Null when neither version has anything in this layer."""

    layer: Layer
    score: float | None
    first: float | None


@dataclass(frozen=True)
class PracticeResult:
    """In a difference, `first` is the attempt and `second` is gold. `unfinished` layers give nothing away yet."""

    title: str
    score: float | None
    layers: list[LayerMark]
    unfinished: list[Layer]
    differences: list[Difference]


def offer(*, document: Document) -> None:
    if not _gold(document.project).filter(pk=document.pk).exists():
        raise UserError("only a document with an approved curated version can be practised on")
    Exercise.objects.get_or_create(document=document)


def stop_offering(*, document: Document) -> None:
    """The attempts are kept, and are there again if it is offered again."""
    Exercise.objects.filter(document=document).delete()


def offerable(project: Project) -> QuerySet[Document]:
    return _gold(project).filter(exercise=None).order_by("pk")


def exercises_for(member: Membership) -> QuerySet[Document]:
    """Not one whose gold would give away a person's own work: in that very cluster, or on a reprint."""
    offered = _gold(member.project).filter(exercise__isnull=False).order_by("pk")
    if member.role != Role.ANNOTATOR:
        return offered
    own = documents_visible_to(member)
    originals = own.exclude(duplicate_of=None).values("duplicate_of")
    telling = offered.filter(
        Q(pk__in=own.values("pk"))
        | Q(membership__cluster__in=own.values("membership__cluster"))
        | Q(key__in=originals)
        | Q(duplicate_of__in=own.values("key"))
        | Q(duplicate_of__in=originals)
    )
    return offered.exclude(pk__in=telling.values("pk"))


def practised_by(project: Project) -> dict[int, list[str]]:
    """For each cluster, who has started to practise on an article of it."""
    attempts = Attempt.objects.filter(document__project=project, document__membership__isnull=False)
    rows = attempts.values_list("document__membership__cluster", "user__username").distinct()
    names: dict[int, list[str]] = {}
    for cluster, name in sorted(rows):
        names.setdefault(cluster, []).append(name)
    return names


def list_exercises(member: Membership) -> list[ExerciseOut]:
    documents = list(exercises_for(member))
    attempts = Attempt.objects.filter(document__in=documents).select_related("user").order_by("user__username")
    visible = list(attempts if member.role in OVERSEERS else attempts.filter(user=member.user_id))
    listed = []
    for document in documents:
        here = [attempt for attempt in visible if attempt.document_id == document.pk]
        copy = next((attempt.copy_id for attempt in here if attempt.user_id == member.user_id), None)
        scores = [PracticeScore(each.user.username, _mean(each.first_scores), len(each.first_scores)) for each in here]
        listed.append(ExerciseOut(document.pk, str(document), copy, scores))
    return listed


@transaction.atomic
def start(*, member: Membership, document: int) -> Document:
    """Returns the copy. Starting again gives the same one."""
    original = _exercise(member, document)
    Exercise.objects.select_for_update().get(document=original)
    if attempt := Attempt.objects.filter(document=original, user=member.user_id).first():
        return attempt.copy
    # No address can hold this name, and a deleted project is in nobody's list.
    outside, _ = Project.with_deleted.get_or_create(name=f"{_COPIES}{member.project_id}", deleted=True)
    key = f"practice-{original.pk}-{member.user_id}"
    copy = Document.objects.create(project=outside, key=key, **{name: getattr(original, name) for name in _COPIED})
    Annotation.objects.create(document=copy, annotator=member.user, blind=True)
    Attempt.objects.create(document=original, user=member.user, copy=copy)
    return copy


@transaction.atomic
def compare_with_gold(*, member: Membership, copy: int) -> PracticeResult:
    from workflow.agreement.report import AgreementTally  # Loads numpy, which a web process seldom needs.

    attempt = Attempt.objects.select_for_update().filter(copy=copy, user=member.user_id).first()
    original = _exercise(member, attempt.document_id if attempt else 0)
    assert attempt is not None
    own = annotation_of(document=attempt.copy, annotator=member.user)
    comparison = Comparison(*load_records([own, annotation_of(document=original, annotator=None)]))
    tally = AgreementTally()
    tally.add_pair(comparison)
    scores = {
        layer: next(figures.measures()[name] for name in _MEASURES if name in figures.measures())
        for layer, figures in tally.report(intervals=False).pairs[0].layers.items()
    }
    attempt.first_scores = scores | attempt.first_scores
    attempt.save(update_fields=["first_scores"])
    found = [each for layer in scores for each in differences([comparison], layer)]
    return PracticeResult(
        title=str(original),
        score=_mean(scores),
        layers=[LayerMark(layer, score, attempt.first_scores[layer]) for layer, score in scores.items()],
        unfinished=[layer for layer in comparison.second.layers if layer not in scores and layer != "concepts"],
        # A chain's layer would list every missing event or argument once more.
        differences=[each for each in found if each.kind != "missing" or each.layer in _SPAN_LAYERS],
    )


def find_copy(member: Membership, pk: int) -> Document | None:
    """For the editor, which opens a copy as it does any document."""
    own = Document.objects.filter(pk=pk, copy_for__user=member.user_id, copy_for__document__project=member.project_id)
    if copy := own.select_related("project").first():
        copy.project.complex_events = member.project.complex_events
    return copy


def remove_orphaned_copies() -> None:
    """For after their originals have been deleted for good."""
    Document.with_hidden.filter(project__name__startswith=_COPIES, copy_for=None).delete()
    Project.with_deleted.filter(name__startswith=_COPIES, documents=None).delete()


def _exercise(member: Membership, document: int) -> Document:
    if found := with_clusters(exercises_for(member)).filter(pk=document).first():
        return found
    raise NotFound("This document is not, or no longer, there for you to practise on.")


def _gold(project: Project) -> QuerySet[Document]:
    return project.documents.filter(pk__in=Annotation.objects.filter(annotator=None, approved=True).values("document"))


def _mean(scores: dict[Layer, float | None]) -> float | None:
    known = [score for score in scores.values() if score is not None]
    return round(fmean(known), 2) if known else None
