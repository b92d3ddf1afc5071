"""The dashboard answers at once: with fresh figures when there is little to count, and else with a job's last ones."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.db.models import QuerySet
from django.utils import timezone

from clusters.models import ClusterMember
from corpus.job_running import Run
from corpus.jobs import enqueue, latest_job
from corpus.models import UNFINISHED, Job, JobState, Project
from events.models import Annotation
from workflow.dashboard.figures import DashboardFigures, figures_of
from workflow.dashboard.tallies import load_work, outdated, tallied
from workflow.models import DashboardSnapshot

# What a request takes on itself: annotations or assigned articles to add up, and annotations to count anew.
MOST_ADDED = 1500
MOST_COUNTED = 30
FRESH_FOR = timedelta(minutes=1)


@dataclass(frozen=True)
class Dashboard:
    """`figures` is null until a large project's first count is done. While `refreshing`, newer ones are coming."""

    figures: DashboardFigures | None
    counted_at: datetime | None
    refreshing: bool
    error: str | None = None


def dashboard_of(project: Project) -> Dashboard:
    now = timezone.now()
    if figures := _quick_figures(project):
        return Dashboard(figures, now, refreshing=False)
    job = _refresh(project)
    snapshot = DashboardSnapshot.objects.filter(project=project).first()
    return Dashboard(
        figures=snapshot.figures if snapshot else None,
        counted_at=snapshot.counted_at if snapshot else None,
        refreshing=job.state in UNFINISHED,
        error=job.error if job.state == JobState.FAILED else None,
    )


def count_project(run: Run) -> None:
    project = run.job.project
    assert project is not None
    started_at = timezone.now()
    work = tallied(load_work(list(_annotations(project))), run.report)
    fields = {"counted_at": started_at, "figures": msgspec.to_builtins(figures_of(project, work))}
    DashboardSnapshot.objects.update_or_create(project=project, defaults=fields)


def _quick_figures(project: Project) -> DashboardFigures | None:
    annotations = list(_annotations(project)[: MOST_ADDED + 1])
    if len(annotations) > MOST_ADDED or _assigned_articles(project) > MOST_ADDED:
        return None
    work = load_work(annotations)
    return figures_of(project, tallied(work)) if len(outdated(work)) <= MOST_COUNTED else None


def _refresh(project: Project) -> Job:
    subject = f"dashboard:{project.pk}"
    last = latest_job(subject)
    if last and (last.state in UNFINISHED or timezone.now() - last.heartbeat_at < FRESH_FOR):
        return last
    return enqueue("dashboard", {}, project=project, by=None, subject=subject)


def _annotations(project: Project) -> QuerySet[Annotation, Any]:
    return Annotation.objects.filter(document__project=project, version__gt=0).values_list("pk", flat=True)


def _assigned_articles(project: Project) -> int:
    in_clusters = ClusterMember.with_hidden.filter(cluster__assignments__project=project)[: MOST_ADDED + 1].count()
    return in_clusters + project.assignments.filter(cluster=None).count()
