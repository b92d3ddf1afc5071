"""Asking for background work. `corpus.job_running` does it."""

import logging
from collections.abc import Collection
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from corpus.errors import UserError
from corpus.models import OVERSEERS, Job, JobState, Project, User
from corpus.prepared import prepared

logger = logging.getLogger(__name__)


def enqueue(
    kind: str,
    arguments: dict[str, Any],
    *,
    project: Project | None,
    by: User | None,
    subject: str | None = None,
) -> Job:
    """If a job on this `subject` is still waiting, that job is the answer."""
    fields = {"kind": kind, "arguments": arguments, "project": project, "created_by": by}
    with transaction.atomic(savepoint=False):
        if subject is None:
            job, is_new = Job.objects.create(**fields), True
        else:
            is_new = False
            while not (waiting := _lock_waiting(subject=subject)):
                # Another request may be adding one too.
                Job.objects.bulk_create([Job(subject=subject, **fields)], ignore_conflicts=True)
                is_new = True
            (job,) = waiting
            if job.created_by_id is None and by is not None:
                # Whoever asks for a job must be able to follow it.
                Job.objects.filter(pk=job.pk).update(created_by=by)
        if is_new:
            transaction.on_commit(lambda: wake_worker(job))
    return job


@prepared
def _lock_waiting(*, subject: str) -> QuerySet[Job]:
    """The lock keeps a worker from starting the job before this transaction's changes can be read."""
    return Job.objects.select_for_update().filter(subject=subject, state=JobState.QUEUED, attempts=0)


def wake_worker(job: Job) -> None:
    try:
        import_string(settings.WAKE_WORKER)(job.pk, queue=settings.JOB_KINDS[job.kind].queue)
    except Exception as error:  # The job is safe in its table, where the workers' sweep will find it.
        logger.warning("Could not reach the broker for job %s: %s", job.pk, error)


def cancel(job: Job) -> None:
    """A waiting job is cancelled at once, a running one when it next reports its progress."""
    jobs = Job.objects.filter(pk=job.pk)
    jobs.filter(state=JobState.QUEUED).update(state=JobState.CANCELLED, heartbeat_at=timezone.now())
    jobs.filter(state=JobState.RUNNING).update(cancel_requested=True)
    job.refresh_from_db()


def can_be_retried(job: Job) -> bool:
    ended_early = job.state in (JobState.FAILED, JobState.CANCELLED)
    return ended_early and not job.inline and settings.JOB_KINDS[job.kind].repeatable


def retry(job: Job, *, by: User) -> Job:
    if not can_be_retried(job):
        raise UserError("Only a failed or cancelled job can be tried again, and not an upload or a command's job.")
    return enqueue(job.kind, job.arguments, project=job.project, by=by, subject=job.subject)


def recent_jobs(*, project: Project, routine: Collection[str]) -> QuerySet[Job]:
    notable = ~Q(kind__in=routine) | Q(state=JobState.FAILED)
    return project.jobs.filter(notable).select_related("created_by").order_by("-pk")


def latest_job(subject: str) -> Job | None:
    return Job.objects.filter(subject=subject).order_by("-pk").first()


def jobs_visible_to(user: User) -> QuerySet[Job]:
    projects = user.memberships.values("project")
    overseen = projects.filter(role__in=OVERSEERS)
    return Job.objects.filter(Q(project__in=overseen) | Q(project__in=projects, created_by=user))
