"""Whether the encoder is there yet, for the web process, which never loads it."""

from dataclasses import dataclass
from typing import Literal

from django.conf import settings

from corpus.jobs import enqueue, latest_job
from corpus.models import Job, JobState

ENCODER_SUBJECT = "encoder"


@dataclass
class _Process:
    device: str | None = None


# For a worker to report. Asking torch would load it into workers that never need it.
this_process = _Process()


@dataclass(frozen=True)
class EncoderStatus:
    """While it is `loading`, `progress` is the share that has been downloaded."""

    encoder: str
    state: Literal["waiting", "loading", "ready", "failed"]
    progress: float
    error: str | None


def request_encoder() -> Job:
    return enqueue("load_encoder", {}, project=None, by=None, subject=ENCODER_SUBJECT)


def encoder_status() -> EncoderStatus:
    job = latest_job(ENCODER_SUBJECT)
    if job is None or job.state == JobState.QUEUED:
        return EncoderStatus(settings.ENCODER, "waiting", 0, None)
    if job.state == JobState.RUNNING:
        return EncoderStatus(settings.ENCODER, "loading", job.progress, None)
    if job.state == JobState.DONE:
        return EncoderStatus(settings.ENCODER, "ready", 1, None)
    return EncoderStatus(settings.ENCODER, "failed", job.progress, job.error)
