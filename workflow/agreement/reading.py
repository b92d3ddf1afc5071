"""Agreement from the database: the report of a project, and a page of its disagreements."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import combinations, groupby
from typing import NamedTuple

from django.db.models import Count, F, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from msgspec import Struct

from corpus.batches import batches
from corpus.models import Project
from corpus.progress import Progress, no_progress
from corpus.record import Layer, Record
from corpus.rows import TableSet
from events.models import Annotation
from workflow.agreement.comparison import Comparison
from workflow.agreement.differences import Difference, differences, lowers
from workflow.agreement.results import AgreementReport, Work
from workflow.store.loading import load_records, with_documents
from workflow.store.tables import CHAINED_EVENTS, CONTENT

_DOCUMENTS_AT_ONCE = 100
_ENOUGH_FOR_A_PAGE = 40


class Twice(NamedTuple):
    """A document that two or more people have worked on."""

    cluster: int | None
    document: int


class _Versions(NamedTuple):
    place: Twice
    records: list[Record]
    day: date | None


class DisagreementFilter(Struct):
    """Without the two names, all pairs. The two values pick a cell of a confusion table. `start` is a page's `next`."""

    layer: Layer
    measure: str | None = None
    first: str | None = None
    second: str | None = None
    work: Work = "all"
    first_value: str | None = None
    second_value: str | None = None
    start: int = 0


@dataclass(frozen=True)
class Disagreement:
    annotators: tuple[str, str]
    number: int
    title: str
    difference: Difference


@dataclass(frozen=True)
class Disagreements:
    """A page looks at a limited number of documents, so it can be empty and still have a `next`."""

    results: list[Disagreement]
    next: int | None


def annotators_work(project: Project) -> QuerySet[Annotation]:
    return _by_people().filter(document__project=project)


def annotated_twice(work: QuerySet[Annotation]) -> list[Twice]:
    counted = work.values_list("document__membership__cluster", "document").annotate(versions=Count("pk"))
    found = (Twice(*row[:2]) for row in counted.filter(versions__gt=1))
    return sorted(found, key=lambda each: (each.cluster or 0, each.document))


def measure_agreement(project: Project, progress: Progress = no_progress) -> AgreementReport:
    from workflow.agreement.report import AgreementTally  # Loads numpy, which a web process seldom needs.

    places, tally = annotated_twice(annotators_work(project)), AgreementTally()
    for part in batches(places, _DOCUMENTS_AT_ONCE, progress):
        for versions in _load(part, _by_people()):
            tally.add(versions.records, versions.day)
    return tally.report()


def find_disagreements(project: Project, wanted: DisagreementFilter) -> Disagreements:
    work = _by_people()
    if wanted.first and wanted.second:
        work = work.filter(annotator__username__in=[wanted.first, wanted.second])
    places, found = annotated_twice(work.filter(document__project=project)), list[Disagreement]()
    done = start = max(wanted.start, 0)
    by_cluster = wanted.layer == "concepts"
    for together in _units(places[start:], by_cluster=by_cluster):
        found += _disagreements(list(_load(together, work, CHAINED_EVENTS if by_cluster else CONTENT)), wanted)
        done += len(together)
        if len(found) >= _ENOUGH_FOR_A_PAGE or done - start >= _DOCUMENTS_AT_ONCE:
            break
    return Disagreements(found, done if done < len(places) else None)


def _by_people() -> QuerySet[Annotation]:
    """In any project. With a project named, SQLite would go through all its documents to load a few."""
    return Annotation.objects.filter(annotator__isnull=False, version__gt=0)


def _units(places: Sequence[Twice], *, by_cluster: bool) -> Iterator[Sequence[Twice]]:
    if by_cluster:
        return (list(together) for _, together in groupby(places, key=lambda each: each.cluster or -each.document))
    return batches(places, 10)


def _load(places: Sequence[Twice], work: QuerySet[Annotation], tables: TableSet = CONTENT) -> Iterator[_Versions]:
    dated = work.annotate(worked_at=Coalesce(F("changed_at"), F("batch__created_at")))
    annotations = list(with_documents(dated.filter(document__in=[place.document for place in places])))
    records, days = defaultdict(list), defaultdict(list)
    for annotation, record in zip(annotations, load_records(annotations, tables=tables), strict=True):
        records[annotation.document_id].append(record)
        if worked_at := annotation.worked_at:  # type: ignore[attr-defined]
            days[annotation.document_id].append(timezone.localdate(worked_at))
    for place in places:
        in_order = sorted(records[place.document], key=lambda record: record.annotator or "")
        yield _Versions(place, in_order, max(days[place.document], default=None))


def _disagreements(documents: list[_Versions], wanted: DisagreementFilter) -> Iterator[Disagreement]:
    by_pair: dict[tuple[str, str], list[Comparison]] = defaultdict(list)
    numbers, titles = {}, {}
    for versions in documents:
        for first, second in combinations(versions.records, 2):
            numbers[first.id], titles[first.id] = versions.place.document, first.title or first.id or ""
            if wanted.layer in (comparison := Comparison(first, second)).layers:
                by_pair[first.annotator or "", second.annotator or ""].append(comparison)
    for pair, comparisons in sorted(by_pair.items()):
        for each in differences(_of_work(comparisons, wanted), wanted.layer):
            if _is_wanted(each, wanted):
                yield Disagreement(pair, numbers[each.document], titles[each.document], each)


def _of_work(comparisons: list[Comparison], wanted: DisagreementFilter) -> list[Comparison]:
    def is_blind(comparison: Comparison) -> bool:
        return all(each.blind for each in comparisons) if wanted.layer == "concepts" else comparison.blind

    return [each for each in comparisons if wanted.work in ("all", "blind" if is_blind(each) else "assisted")]


def _is_wanted(difference: Difference, wanted: DisagreementFilter) -> bool:
    cell = ((difference.first, wanted.first_value), (difference.second, wanted.second_value))
    in_cell = all(value is None or (side is not None and side.value == value) for side, value in cell)
    return in_cell and (wanted.measure is None or lowers(difference, wanted.measure))
