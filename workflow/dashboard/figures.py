"""The dashboard's figures, from a project's annotations and assignments. None stands for nothing to measure."""

import math
import statistics
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import accumulate
from typing import NamedTuple

from django.utils import timezone
from msgspec import Struct

from clusters.models import Cluster
from corpus.models import Document, Project, User
from corpus.record import CURATED
from workflow.assignments.progress import Article, Progress, progress_of
from workflow.dashboard.statistics import CorpusStatistics, summarise
from workflow.dashboard.tallies import Work, add_up
from workflow.passes import PASSES, passes_done

_PACE_DAYS = 14
_CLUSTERS_SHOWN = 20
_TIME_BINS = (0, 10, 20, 30, 40, 50, 60)


class PassProgress(Struct):
    done: int
    due: int


class GroupProgress(Struct):
    """Of a person or a cluster, in articles: one that two people do counts twice. `share` is of the passes."""

    name: str
    finished: int
    started: int
    untouched: int
    share: float
    active_hours: float | None
    minutes_per_article: float | None


class FinishedBy(Struct):
    day: date
    articles: int


class TimeBin(Struct):
    """The finished articles that took from `minutes` up to the next bin's."""

    minutes: int
    articles: int


class Forecast(Struct):
    """For the unfinished assignments, at the pace of the last two weeks."""

    articles_left: int
    articles_per_day: float | None
    finish: date | None


class DashboardFigures(Struct):
    """`clusters` has those last worked on, out of `clusters_in_progress`. `timeline` is a running total."""

    documents: int
    gold_documents: int
    total: GroupProgress
    passes: list[PassProgress]
    people: list[GroupProgress]
    clusters: list[GroupProgress]
    clusters_in_progress: int
    timeline: list[FinishedBy]
    times: list[TimeBin]
    forecast: Forecast
    corpus: CorpusStatistics


class _Task(NamedTuple):
    annotator: int | None
    cluster: int | None
    article: Article
    active_seconds: float = 0


def figures_of(project: Project, work: Sequence[Work]) -> DashboardFigures:
    assignments = list(progress_of(list(project.assignments.all()), project=project))
    tasks = _tasks(project, work, assignments)
    by_person, by_cluster = defaultdict(list), defaultdict(list)
    for task in tasks:
        by_person[task.annotator].append(task)
        if task.cluster:
            by_cluster[task.cluster].append(task)
    people = dict(User.objects.filter(pk__in=[pk for pk in by_person if pk]).values_list("pk", "username"))
    latest = sorted(by_cluster, key=lambda pk: -_last_change(by_cluster[pk]))[:_CLUSTERS_SHOWN]
    clusters = dict(Cluster.with_hidden.filter(pk__in=latest).values_list("pk", "name"))
    patterns = Counter(task.article.passes for task in tasks)
    return DashboardFigures(
        documents=_count_documents(project),
        gold_documents=sum(_is_gold(each) for each in work),
        total=_group(project.name, tasks),
        passes=[_pass(patterns, place) for place in range(len(PASSES))],
        people=sorted(
            (_group(people[pk] if pk else CURATED, own) for pk, own in by_person.items()), key=lambda each: each.name
        ),
        clusters=[_group(clusters[pk], by_cluster[pk]) for pk in latest if pk in clusters],
        clusters_in_progress=len(by_cluster),
        timeline=_timeline(task.article for task in tasks),
        times=_time_bins(tasks),
        forecast=_forecast(assignments),
        corpus=summarise(*add_up(_one_version_each(work))),
    )


def _tasks(project: Project, work: Sequence[Work], assignments: Sequence[Progress]) -> list[_Task]:
    """All that is assigned or begun. The curated version counts only for a document that nobody else has."""
    tasks = {
        (article.document, assignment.annotator_id): _Task(assignment.annotator_id, assignment.cluster_id, article)
        for assignment, articles in ((each.assignment, each.articles) for each in assignments)
        for article in articles
    }
    taken = {document for document, _ in tasks} | {each.document for each in work if each.annotator}
    for each in work:
        if each.annotator or each.document not in taken:
            passes = passes_done(each.layers, in_cluster=bool(each.cluster), complex_events=project.complex_events)
            article = Article(each.document, passes, True, each.changed_at)
            key = (each.document, each.annotator)
            tasks[key] = _Task(each.annotator, each.cluster, article, each.active_seconds or 0)  # type: ignore[index]
    return list(tasks.values())


def _group(name: str, tasks: Sequence[_Task]) -> GroupProgress:
    finished = [task for task in tasks if all(task.article.passes)]
    untouched = sum(not task.article.started for task in tasks)
    timed = _minutes(finished)
    return GroupProgress(
        name=name,
        finished=len(finished),
        started=len(tasks) - len(finished) - untouched,
        untouched=untouched,
        share=sum(_share(task.article) for task in tasks) / (len(tasks) or 1),
        active_hours=sum(task.active_seconds for task in tasks) / 3600 or None,
        minutes_per_article=statistics.median(timed) if timed else None,
    )


def _minutes(finished: Iterable[_Task]) -> list[float]:
    """Imported work has no time."""
    return [task.active_seconds / 60 for task in finished if task.active_seconds]


def _time_bins(tasks: Sequence[_Task]) -> list[TimeBin]:
    times = _minutes(task for task in tasks if all(task.article.passes))
    counts = Counter(_TIME_BINS[bisect_right(_TIME_BINS, minutes) - 1] for minutes in times)
    return [TimeBin(minutes, counts[minutes]) for minutes in _TIME_BINS] if times else []


def _pass(patterns: Counter[tuple[bool, ...]], place: int) -> PassProgress:
    due = {passes: number for passes, number in patterns.items() if place < len(passes)}
    return PassProgress(sum(number for passes, number in due.items() if passes[place]), sum(due.values()))


def _timeline(articles: Iterable[Article]) -> list[FinishedBy]:
    """An article counts from its last change. Imported work has no day."""
    days = Counter(each.changed_at.date() for each in articles if each.changed_at and all(each.passes))
    return [FinishedBy(*point) for point in zip(sorted(days), accumulate(map(days.get, sorted(days))), strict=True)]  # type: ignore[arg-type]


def _forecast(assignments: Sequence[Progress]) -> Forecast:
    left = [article for each in assignments if each.state != "finished" for article in each.articles]
    left = [article for article in left if not all(article.passes)]
    today = timezone.now().date()
    ages = [((today - a.changed_at.date()).days, a) for each in assignments for a in each.articles if a.changed_at]
    done = sum(_share(article) for age, article in ages if age < _PACE_DAYS)
    if not done:
        return Forecast(len(left), None, None)
    pace = done / min(_PACE_DAYS, 1 + max(age for age, _ in ages))
    days = math.ceil(sum(1 - _share(article) for article in left) / pace)
    return Forecast(len(left), pace, today + timedelta(days=min(days, (date.max - today).days)) if left else None)


def _one_version_each(work: Sequence[Work]) -> list[Work]:
    """The gold one, else that of whoever is furthest in the cluster: concepts link only within one person's work."""
    reach: Counter[tuple[int | None, int | None]] = Counter()
    for each in work:
        reach[each.cluster, each.annotator] += len(each.layers)

    def merit(each: Work) -> tuple[bool, int, int]:
        return (
            _is_gold(each),
            reach[each.cluster, each.annotator] if each.cluster else len(each.layers),
            -(each.annotator or 0),
        )

    return list({each.document: each for each in sorted(work, key=merit) if each.layers}.values())


def _count_documents(project: Project) -> int:
    """In two counts that need only an index. Leaving out a running import's rows in one would read every text's row."""
    running = project.imports.filter(published=False)
    hidden = Document.with_hidden.filter(batch__in=list(running)).count()
    return Document.with_hidden.filter(project=project).count() - hidden


def _is_gold(work: Work) -> bool:
    return work.annotator is None and bool(work.approved)


def _share(article: Article) -> float:
    return sum(article.passes) / len(article.passes)


def _last_change(tasks: Sequence[_Task]) -> float:
    return max(task.article.changed_at.timestamp() if task.article.changed_at else 0 for task in tasks)
