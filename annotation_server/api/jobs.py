"""Background work: how far it is, and stopping it."""

from typing import Any, Literal

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import SignedInView
from annotation_server.api.schema import documented
from annotation_server.translation import translated, with_error_translated
from corpus.errors import Forbidden, NotFound
from corpus.jobs import cancel, jobs_visible_to
from corpus.models import Job, Role
from ml.status import EncoderStatus, encoder_status


class JobStarted(Struct):
    job: int


class JobOut(Struct):
    """`progress` runs from 0 to 1. What `result` holds depends on the kind."""

    id: int
    kind: str
    state: Literal["queued", "running", "done", "failed", "cancelled"]
    progress: float
    error: str | None
    result: Any

    @classmethod
    def of(cls, job: Job) -> "JobOut":
        error = job.error and translated(job.error)
        return cls(job.pk, job.kind, job.state, job.progress, error, job.result)  # type: ignore[arg-type]


class _OneJobView(SignedInView):
    def job(self) -> Job:
        if job := jobs_visible_to(self.user).filter(pk=self.kwargs["job"]).first():
            return job
        raise NotFound("There is no such job.")


class JobView(_OneJobView):
    @documented(answer=JobOut)
    def get(self, request: Request, job: int) -> Response:
        """A job of your own, or any job of a project that you oversee."""
        return Response(JobOut.of(self.job()))


class CancelJobView(_OneJobView):
    @documented(answer=JobOut)
    def post(self, request: Request, job: int) -> Response:
        """A waiting job is cancelled at once, a running one within moments. It leaves nothing half-made."""
        found = self.job()
        is_admin = self.user.memberships.filter(project=found.project_id, role=Role.ADMIN).exists()
        if found.created_by != self.user and not is_admin:
            raise Forbidden("Only an admin can cancel another person's job.")
        cancel(found)
        return Response(JobOut.of(found))


class EncoderView(SignedInView):
    @documented(answer=EncoderStatus)
    def get(self, request: Request) -> Response:
        """Whether suggestions can be made yet and, if not, why."""
        return Response(with_error_translated(encoder_status()))
