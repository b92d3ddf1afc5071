"""Each annotation is counted once for each version, so that the dashboard only has to add up."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F, OuterRef, Q, Subquery

from corpus.batches import batches
from corpus.progress import Progress, no_progress
from corpus.record import Layer
from events.models import Annotation
from workflow.dashboard.statistics import concepts_in, count_record
from workflow.models import Change, Tally
from workflow.store.loading import load_records, with_documents

# A longer silence is a break.
LONGEST_PAUSE = timedelta(minutes=5)

# Short reads and writes: on SQLite a long one would keep people from saving.
_READ_AT_ONCE = 2000
_COUNT_AT_ONCE = 100


class Work(NamedTuple):
    """One annotation, as far as the dashboard needs it."""

    pk: int
    document: int
    annotator: int | None
    cluster: int | None
    version: int
    layers: tuple[Layer, ...]
    approved: bool | None
    changed_at: datetime | None
    tallied: int | None
    active_seconds: float | None


_COLUMNS = (
    *("pk", "document", "annotator", "document__membership__cluster", "version", "layers", "approved", "changed_at"),
    *("tally__version", "tally__active_seconds"),
)


def load_work(annotations: Sequence[int]) -> list[Work]:
    parts = (Annotation.with_hidden.filter(pk__in=part) for part in batches(annotations, _READ_AT_ONCE))
    return [Work(*row) for part in parts for row in part.values_list(*_COLUMNS)]


def outdated(work: Sequence[Work]) -> list[int]:
    return [each.pk for each in work if each.tallied != each.version]


def tallied(work: Sequence[Work], report: Progress = no_progress) -> list[Work]:
    """The same work, after counting what has changed."""
    _update_tallies(stale := outdated(work), report)
    return list({each.pk: each for each in (*work, *load_work(stale))}.values())


def _update_tallies(annotations: Sequence[int], report: Progress) -> None:
    for part in batches(annotations, _COUNT_AT_ONCE, report):
        rows = list(with_documents(Annotation.with_hidden.filter(pk__in=part)))
        records = load_records(rows)
        seconds = _active_seconds(rows)
        Tally.objects.bulk_create(
            [
                Tally(
                    annotation=row,
                    version=row.version,
                    active_seconds=seconds[row.pk],
                    counts=dict(count_record(record)),
                    concepts=tuple(concepts_in(record)),
                )
                for row, record in zip(rows, records, strict=True)
            ],
            update_conflicts=True,
            unique_fields=["annotation"],
            update_fields=["version", "active_seconds", "counts", "concepts"],
        )


def add_up(work: Sequence[Work]) -> tuple[Counter[str], list[int]]:
    """The sum of the counts, and for each concept the number of documents that use it."""
    counts: Counter[str] = Counter()
    concepts: Counter[tuple[int | None, int | None, str]] = Counter()
    by_pk = {each.pk: each for each in work}
    for part in batches(list(by_pk), _READ_AT_ONCE):
        for pk, own, used in Tally.objects.filter(pk__in=part).values_list("pk", "counts", "concepts"):
            counts.update(own)
            concepts.update((by_pk[pk].cluster, by_pk[pk].annotator, concept) for concept in used)
    return counts, list(concepts.values())


def _active_seconds(annotations: Sequence[Annotation]) -> dict[int, float]:
    """A change gets the time since its maker's previous one, wherever that was. So no minute counts twice."""
    versions = {each.pk: each.version for each in annotations}
    counted = dict.fromkeys(versions, 0)
    seconds = dict.fromkeys(versions, 0.0)
    for pk, version, so_far in Tally.objects.filter(pk__in=versions).values_list("pk", "version", "active_seconds"):
        counted[pk], seconds[pk] = version, so_far
    earlier = Change.objects.filter(by=OuterRef("by"), pk__lt=OuterRef("pk"), annotation__isnull=False)
    uncounted = Q(annotation__tally=None) | Q(version__gt=F("annotation__tally__version"))
    changes = Change.objects.filter(uncounted, annotation__in=versions)
    timed = changes.annotate(previous=Subquery(earlier.order_by("-pk").values("at")[:1]))
    for pk, version, at, previous in timed.values_list("annotation", "version", "at", "previous"):
        if previous and counted[pk] < version <= versions[pk] and timedelta() < at - previous <= LONGEST_PAUSE:
            seconds[pk] += (at - previous).total_seconds()
    return seconds
