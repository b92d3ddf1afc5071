"""The handlers of the cluster jobs. They are here because the name finder may be a model."""

from typing import Any

from django.conf import settings as server_settings

from clusters.settings import Settings
from corpus.job_running import Run
from ml.name_model import name_finder
from workflow import cluster_building
from workflow.cluster_reports import BuildReport, OfferReport


def build(run: Run, *, settings: dict[str, Any], replace: bool, trial: bool) -> BuildReport:
    assert run.job.project is not None
    finder = name_finder(server_settings.NAME_MODEL)
    return cluster_building.build(
        run, project=run.job.project, settings=Settings(**settings), finder=finder, replace=replace, trial=trial
    )


def offer(run: Run) -> OfferReport:
    assert run.job.project is not None
    return cluster_building.offer(run, project=run.job.project, finder=name_finder(server_settings.NAME_MODEL))
