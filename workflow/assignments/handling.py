"""What happens to an assignment after it was handed out. None of this alters anyone's annotations."""

from django.db import transaction
from django.utils import timezone

from clusters.models import Cluster
from clusters.splits import give_split
from corpus.errors import Conflict, UserError
from corpus.models import User
from corpus.projects import lock_project
from workflow.assignments.progress import progress_of
from workflow.blindness import mark_work
from workflow.models import Assignment


def finish(*, assignment: Assignment, anyway: bool = False) -> None:
    """`anyway` hands in work with open passes. Their layers stay unfinished."""
    (progress,) = progress_of([assignment], project=assignment.project)
    if progress.passes_left and not anyway:
        unfinished = sum(not all(article.passes) for article in progress.articles)
        raise Conflict(f"passes are still open in {unfinished} of the {len(progress.articles)} articles")
    _update(assignment, finished_at=timezone.now(), passes_left=progress.passes_left, note=None, note_by=None)


def reopen(*, assignment: Assignment) -> None:
    _update(assignment, finished_at=None)


def send_back(*, assignment: Assignment, note: str, by: User) -> None:
    if not note.strip():
        raise UserError("say in a note what should be looked at again")
    _update(assignment, finished_at=None, note=note.strip(), note_by=by)


@transaction.atomic
def hand_over(*, assignment: Assignment, to: User) -> None:
    """The new person starts a version of their own: with a copy, the two would agree on work that only one did."""
    lock_project(assignment.project)
    if Assignment.objects.filter(cluster=assignment.cluster, document=assignment.document, annotator=to).exists():
        raise UserError(f"{to.username} has this already")
    _update(assignment, annotator=to, assigned_at=timezone.now(), finished_at=None, note=None, note_by=None)
    mark_work(Assignment.objects.filter(pk=assignment.pk), project=assignment.project)


@transaction.atomic
def set_blind(*, assignment: Assignment, blind: bool) -> None:
    _update(assignment, blind=blind)
    mark_work(Assignment.objects.filter(pk=assignment.pk), project=assignment.project)


@transaction.atomic
def move_assignments(*, source: Cluster, target: Cluster) -> None:
    """For a cluster that has been merged into another. They turn blind if that is a test cluster, or is done blind."""
    moving = source.assignments.exclude(annotator__in=target.assignments.values("annotator"))
    if not moving.exists():
        return
    give_split(target)
    if target.split == "test" or target.assignments.filter(blind=True).exists():
        moving.update(blind=True)
    moving.update(cluster=target)
    mark_work(target.assignments.all(), project=target.project)


def _update(assignment: Assignment, **fields: object) -> None:
    for name, value in fields.items():
        setattr(assignment, name, value)
    assignment.save(update_fields=fields)
