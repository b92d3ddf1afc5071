"""Importing records: all of them or none, in short transactions so that people can go on saving."""

from collections.abc import Iterable, Iterator

from django.db import transaction

from corpus.job_running import Run
from corpus.models import Project
from exchange.importing import batch as batches
from exchange.importing.annotations import AnnotationImport
from exchange.importing.documents import DocumentImport
from exchange.importing.report import Report
from exchange.sources import Found

_RECORDS_AT_ONCE = 200
_ROWS_AT_ONCE = 8_000
_CHARACTERS_PER_ROW = 100


def import_records(
    found: Iterable[Found], *, project: Project, name: str, annotator: str | None, run: Run, report: Report
) -> Report:
    batch = batches.begin(project=project, name=name, run=run)
    documents = DocumentImport(batch, report)
    annotations = AnnotationImport(batch, report, annotator=annotator)
    try:
        for part in _parts(found):
            stored = documents.prepare(part)
            with transaction.atomic():
                documents.store(part, stored)
                in_cluster = [
                    documents.is_in_its_cluster(*pair)
                    for pair in zip(stored, (each.record for each in part), strict=True)
                ]
                annotations.store(part, stored, in_cluster)
        with transaction.atomic():
            batches.publish(batch, run=run)
    except BaseException:
        batches.discard(batch)
        raise
    return report


def _parts(found: Iterable[Found]) -> Iterator[list[Found]]:
    part: list[Found] = []
    rows = 0
    for each in found:
        part.append(each)
        rows += 2 * (len(each.record.events) + len(each.record.mentions)) + len(each.record.text) // _CHARACTERS_PER_ROW
        if len(part) >= _RECORDS_AT_ONCE or rows >= _ROWS_AT_ONCE:
            yield part
            part, rows = [], 0
    if part:
        yield part
