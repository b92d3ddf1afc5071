"""Agreement for a page that waits: measured on the spot when there is little, and else by a job."""

from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256

import msgspec
from django.db.models import Count, Sum
from django.db.models.functions import Length
from django.utils import timezone

from corpus.job_running import Run
from corpus.jobs import enqueue, latest_job
from corpus.models import UNFINISHED, Document, Job, JobState, Project
from workflow.agreement.reading import annotators_work, measure_agreement
from workflow.agreement.results import AgreementReport
from workflow.dashboard.service import FRESH_FOR

# What a request takes on itself.
MOST_DOCUMENTS = 100
MOST_CHARACTERS = 400_000


@dataclass(frozen=True)
class AgreementState:
    """`report` is null until a large project's first job is done. While `refreshing`, a newer one is coming."""

    report: AgreementReport | None
    measured_at: datetime | None
    refreshing: bool
    error: str | None = None


def agreement_of(project: Project) -> AgreementState:
    twice = annotators_work(project).values("document").annotate(versions=Count("pk")).filter(versions__gt=1)
    if _is_little(list(twice.values_list("document", flat=True)[: MOST_DOCUMENTS + 1])):
        return AgreementState(measure_agreement(project), timezone.now(), refreshing=False)
    job = _refresh(project)
    done = Job.objects.filter(subject=job.subject, state=JobState.DONE).order_by("-pk").first()
    return AgreementState(
        report=msgspec.convert(done.result, AgreementReport) if done else None,
        measured_at=done.heartbeat_at if done else None,
        refreshing=job.state in UNFINISHED,
        error=job.error if job.state == JobState.FAILED else None,
    )


def measure(run: Run, *, work: str) -> AgreementReport:
    """`work` only tells later requests what was measured."""
    assert run.job.project is not None
    return measure_agreement(run.job.project, run.report)


def _is_little(documents: list[int]) -> bool:
    if len(documents) > MOST_DOCUMENTS:
        return False
    length = Document.objects.filter(pk__in=documents).aggregate(length=Sum(Length("text")))["length"]
    return (length or 0) <= MOST_CHARACTERS


def _refresh(project: Project) -> Job:
    subject = f"agreement:{project.pk}"
    last = latest_job(subject)
    if last and last.state in UNFINISHED:
        return last
    by_kind = annotators_work(project).values_list("blind").order_by("blind")
    totals = by_kind.annotate(Sum("pk"), Sum("version"), Sum("document__membership__cluster"))
    work = sha256(str(list(totals)).encode()).hexdigest()
    if last and (
        timezone.now() - last.heartbeat_at < FRESH_FOR
        or (last.state == JobState.DONE and last.arguments["work"] == work)
    ):
        return last
    return enqueue("agreement", {"work": work}, project=project, by=None, subject=subject)
