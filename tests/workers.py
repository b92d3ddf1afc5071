"""In-process tests have no worker: they run the waiting jobs themselves."""

from corpus.job_running import run_job
from corpus.models import Job, JobState


def ignore_wake_up(job, *, queue):
    pass


def run_waiting_jobs(*kinds):
    while job := Job.objects.filter(state=JobState.QUEUED, kind__in=kinds).order_by("pk").first():
        run_job(job.pk)
