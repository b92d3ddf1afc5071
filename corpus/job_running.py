"""Running jobs: claim, heartbeat, cancel, and the sweep that finds what a dead worker or a lost message left."""

import logging
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypeVar

import msgspec
from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from corpus.errors import UserError
from corpus.jobs import wake_worker
from corpus.models import UNFINISHED, Job, JobState, Project
from corpus.progress import Progress, no_progress

logger = logging.getLogger(__name__)
Result = TypeVar("Result")

MAX_ATTEMPTS = 3
_FORGOTTEN_AFTER = timedelta(days=1)


class Cancelled(Exception):
    """Raised inside a job that was cancelled, or that was given to another worker."""


class Run:
    """One attempt at a job, as its handler sees it."""

    def __init__(self, job: Job, show: Progress = no_progress) -> None:
        self.job = job
        self._show = show
        self._progress = 0.0
        self._stop = False

    def report(self, share: float) -> None:
        """Cheap enough for any loop. Raises `Cancelled` when the job must stop."""
        self._progress = share
        self._show(share)
        if self._stop:
            raise Cancelled

    def confirm(self) -> None:
        """Call in the transaction that makes the job's work visible: a job that must stop then changes nothing."""
        if not self._ours().filter(cancel_requested=False).update(heartbeat_at=timezone.now()):
            raise Cancelled

    def perform(self, work: Callable[["Run"], Result]) -> Result:
        try:
            with self._heartbeat():
                result = work(self)
        except (Cancelled, KeyboardInterrupt):
            self._end(JobState.CANCELLED)
            raise
        except UserError as error:
            self._end(JobState.FAILED, error=str(error))
            raise
        except Exception as error:
            self._end(JobState.FAILED, error=f"The job failed with {type(error).__name__}; the worker's log says more.")
            raise
        self._end(JobState.DONE, progress=1, result=msgspec.to_builtins(result))
        return result

    def _ours(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, state=JobState.RUNNING, attempts=self.job.attempts)

    def _end(self, state: JobState, **fields: Any) -> None:
        self._ours().update(state=state, heartbeat_at=timezone.now(), **fields)

    @contextmanager
    def _heartbeat(self) -> Iterator[None]:
        finished = threading.Event()
        thread = threading.Thread(target=self._beat, args=[finished], daemon=True)
        thread.start()
        try:
            yield
        finally:
            finished.set()
            thread.join()

    def _beat(self, finished: threading.Event) -> None:
        written, written_at = self._progress, timezone.now()
        while not finished.wait(settings.JOB_PROGRESS_SECONDS):
            try:
                self._stop = not self._ours().filter(cancel_requested=False).exists()
                if self._progress != written or timezone.now() - written_at > settings.SIGN_OF_LIFE_EVERY:
                    written, written_at = self._progress, timezone.now()
                    self._ours().update(progress=written, heartbeat_at=written_at)
            except DatabaseError as error:
                logger.warning("Job %s missed a heartbeat: %s", self.job.pk, error)
                connection.close()
        connection.close()


def run_job(pk: int) -> None:
    """Runs the job if it is still waiting, so a doubled message is harmless."""
    waiting = Job.objects.filter(pk=pk, state=JobState.QUEUED)
    if not waiting.update(state=JobState.RUNNING, attempts=F("attempts") + 1, heartbeat_at=timezone.now()):
        return
    job = Job.objects.get(pk=pk)
    try:
        Run(job).perform(lambda run: import_string(settings.JOB_KINDS[job.kind].handler)(run, **job.arguments))
    except (Cancelled, UserError):
        pass  # The job's row says so.
    except Exception:
        logger.exception("Job %s (%s) failed", job.pk, job.kind)


def run_inline(kind: str, work: Callable[[Run], Result], *, project: Project | None, show: Progress) -> Result:
    """For commands: the work is done here and now, and is seen and can be cancelled like any job."""
    job = Job.objects.create(kind=kind, project=project, inline=True, state=JobState.RUNNING, attempts=1)
    try:
        return Run(job, show).perform(work)
    except Cancelled:
        raise UserError("the job was cancelled") from None


def recover_dead_jobs() -> None:
    """Gives a job whose worker has died another try, up to `MAX_ATTEMPTS`."""
    dead = Job.objects.filter(state=JobState.RUNNING, heartbeat_at__lt=timezone.now() - settings.PRESUMED_DEAD_AFTER)
    if not dead.exists():
        return
    dead.filter(cancel_requested=True).update(state=JobState.CANCELLED)
    dead.filter(inline=True).update(state=JobState.FAILED, error="The command that ran this job was stopped.")
    dead.filter(attempts__gte=MAX_ATTEMPTS).update(
        state=JobState.FAILED, error=f"The worker died {MAX_ATTEMPTS} times while running this job."
    )
    dead.update(state=JobState.QUEUED, progress=0)


def sweep(kinds: Collection[str]) -> None:
    """For an idle worker: sends the wake-ups that went missing, and forgets routine jobs of long ago."""
    recover_dead_jobs()
    for job in Job.objects.filter(state=JobState.QUEUED, kind__in=kinds).order_by("pk")[:100]:
        wake_worker(job)
    routine = Job.objects.filter(kind__in=[kind for kind in kinds if settings.JOB_KINDS[kind].routine])
    old = routine.filter(heartbeat_at__lt=timezone.now() - _FORGOTTEN_AFTER).exclude(state__in=UNFINISHED)
    if forgotten := list(old.values_list("pk", flat=True)[:500]):
        Job.objects.filter(pk__in=forgotten).delete()
