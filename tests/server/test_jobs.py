from datetime import timedelta

import pytest
from django.utils import timezone

from annotation_server.jobs import JobKind
from corpus.errors import UserError
from corpus.job_running import MAX_ATTEMPTS, recover_dead_jobs, run_job, sweep
from corpus.jobs import cancel, enqueue
from corpus.models import Job

calls = []


def handler(run, *, outcome):
    calls.append(outcome)
    if outcome == "refuse":
        raise UserError("dit kan niet")
    if outcome == "crash":
        raise KeyError("/geheim/pad")
    if outcome == "be cancelled":
        cancel(run.job)
        run.confirm()
    return {"count": 3}


def wake(job, *, queue):
    calls.append((job, queue))


def broker_is_down(job, *, queue):
    raise ConnectionRefusedError


@pytest.fixture
def start(db, settings):
    settings.JOB_KINDS = {"test": JobKind(f"{__name__}.handler", "bulk")}
    calls.clear()
    return lambda outcome="finish": enqueue("test", {"outcome": outcome}, project=None, by=None)


def after_running(job):
    run_job(job.pk)
    job.refresh_from_db()
    return job


def test_a_doubled_message_runs_the_job_once(start):
    job = after_running(after_running(start()))
    assert (job.state, job.progress, job.result, calls) == ("done", 1, {"count": 3}, ["finish"])


def test_a_refusal_is_the_jobs_error_but_a_crash_tells_no_secrets(start):
    assert after_running(start("refuse")).error == "dit kan niet"
    crashed = after_running(start("crash"))
    assert (crashed.state, "geheim" in crashed.error) == ("failed", False)


def test_a_job_can_be_cancelled_while_it_waits_and_while_it_runs(start):
    cancel(waiting := start())
    assert (after_running(waiting).state, calls) == ("cancelled", [])
    assert after_running(start("be cancelled")).state == "cancelled"


def test_a_job_whose_wake_up_was_lost_is_woken_by_the_sweep(start, settings, django_capture_on_commit_callbacks):
    settings.WAKE_WORKER = f"{__name__}.broker_is_down"
    with django_capture_on_commit_callbacks(execute=True):
        job = start()
    settings.WAKE_WORKER = f"{__name__}.wake"
    sweep(["test"])
    assert calls == [(job.pk, "bulk")]


@pytest.mark.parametrize(
    ("attempts", "silence", "state"), [(1, 1, "running"), (1, 600, "queued"), (MAX_ATTEMPTS, 600, "failed")]
)
def test_a_job_whose_worker_died_is_tried_again_up_to_a_limit(start, attempts, silence, state):
    start()
    Job.objects.update(state="running", attempts=attempts, heartbeat_at=timezone.now() - timedelta(seconds=silence))
    recover_dead_jobs()
    assert Job.objects.get().state == state
