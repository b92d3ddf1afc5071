"""A project's jobs, and the workers that run them."""

from datetime import datetime

from django.conf import settings
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import ADMINS, ProjectView, SignedInView
from annotation_server.api.jobs import JobOut, JobStarted
from annotation_server.api.schema import documented
from annotation_server.jobs import Queue
from annotation_server.operations.workers import living_workers, unserved_queues
from corpus.errors import NotFound
from corpus.jobs import can_be_retried, recent_jobs, retry


class JobRow(Struct):
    job: JobOut
    by: str | None
    created_at: datetime
    attempts: int
    can_be_retried: bool


class WorkerOut(Struct):
    name: str
    queues: list[Queue]
    device: str | None
    seen_at: datetime


class Jobs(Struct):
    results: list[JobRow]
    workers: list[WorkerOut]


class Coverage(Struct):
    """The queues that no living worker serves."""

    unserved: list[Queue]


class JobsView(ProjectView):
    roles = {"get": ADMINS}

    @documented(answer=Jobs, name="jobs_list")
    def get(self, request: Request, project: str) -> Response:
        """The latest hundred, newest first. Routine jobs, such as refreshing suggestions, show only if they failed."""
        routine = [name for name, kind in settings.JOB_KINDS.items() if kind.routine]
        rows = [
            JobRow(
                JobOut.of(job),
                job.created_by.username if job.created_by else None,
                job.created_at,
                job.attempts,
                can_be_retried(job),
            )
            for job in recent_jobs(project=self.project, routine=routine)[:100]
        ]
        workers = [WorkerOut(each.name, each.queues, each.device, each.seen_at) for each in living_workers()]
        return Response(Jobs(rows, workers))


class RetryJobView(ProjectView):
    roles = {"post": ADMINS}

    @documented(answer=JobStarted, status=202)
    def post(self, request: Request, project: str, job: int) -> Response:
        """Start a failed or cancelled job again, as a new job."""
        if (found := self.project.jobs.filter(pk=job).first()) is None:
            raise NotFound("There is no such job.")
        return Response(JobStarted(retry(found, by=self.user).pk), status=202)


class WorkersView(SignedInView):
    @documented(answer=Coverage)
    def get(self, request: Request) -> Response:
        """Whether background work can be done at all."""
        return Response(Coverage(unserved_queues()))
