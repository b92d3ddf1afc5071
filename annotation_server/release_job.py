"""The release job. It is here because it needs the name finder, which may be a model."""

import msgspec
from django.conf import settings

from corpus.job_running import Run
from exchange.releases.making import make_release
from exchange.releases.requests import ReleaseRequest
from ml.name_model import name_finder


def release(run: Run, *, request: dict) -> dict[str, str]:
    assert run.job.project is not None
    asked, finder = msgspec.convert(request, ReleaseRequest), name_finder(settings.NAME_MODEL)
    made = make_release(run, project=run.job.project, request=asked, finder=finder)
    return {"name": made.name, "sha256": made.sha256}
