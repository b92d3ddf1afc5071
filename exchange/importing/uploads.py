"""Uploaded files wait in storage for a worker. After a preview they go on waiting, so that they are sent only once."""

from collections.abc import Iterator, Sequence
from functools import partial
from posixpath import splitext

import msgspec
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile

from corpus.errors import UserError
from corpus.job_running import Run
from corpus.jobs import enqueue
from corpus.models import Job, Project, User
from exchange import scratch
from exchange.archives import Entry, Folder
from exchange.importing.files import start_reading
from exchange.importing.preview import ImportPreview, preview
from exchange.importing.report import Report
from exchange.importing.service import import_records
from exchange.sources import Found, Reading, ReadOptions
from exchange.walking import read_files

# Each file's name, with its name in storage and its size.
Uploaded = dict[str, tuple[str, int]]


def keep_uploads(uploads: Sequence[UploadedFile]) -> Uploaded:
    by_name = {upload.name or "upload": upload for upload in uploads}
    if len(by_name) < len(uploads):
        raise UserError("Two of the files have the same name.")
    return {name: (scratch.keep(upload), upload.size or 0) for name, upload in by_name.items()}


def start_import(
    files: Uploaded,
    *,
    project: Project,
    by: User,
    annotator: str | None,
    options: ReadOptions,
    dry_run: bool,
    previewed: bool,
) -> Job:
    arguments = {"files": files, "annotator": annotator, "options": msgspec.to_builtins(options)}
    if dry_run:
        return enqueue("import_preview", arguments, project=project, by=by)
    return enqueue("import", arguments | {"previewed": previewed}, project=project, by=by)


def import_upload(run: Run, *, files: Uploaded, annotator: str | None, options: dict, previewed: bool) -> Report:
    """Previewed files outlast a failure, so that they can be tried with other settings."""
    assert run.job.project is not None
    reading, found = _read(run, files, options)
    name, project = ", ".join(files), run.job.project
    is_spent = not previewed
    try:
        report = import_records(found, project=project, name=name, annotator=annotator, run=run, report=reading.report)
        is_spent = True
        return report
    finally:
        for stored, _ in files.values() if is_spent else ():
            default_storage.delete(stored)


def preview_upload(run: Run, *, files: Uploaded, annotator: str | None, options: dict) -> ImportPreview:
    reading, found = _read(run, files, options)
    return preview(found, reading, project=run.job.project, annotator=annotator)


def _read(run: Run, files: Uploaded, options: dict) -> tuple[Reading, Iterator[Found]]:
    """Files that are sent together are read as a folder."""
    reading = start_reading(run.job.project, msgspec.convert(options, ReadOptions))
    entries = {
        name: Entry(name, name, size, partial(scratch.open_kept, stored))
        for name, (stored, size) in sorted(files.items())
    }
    folder = Folder(splitext(min(files))[0], entries)
    return reading, read_files(folder, reading, run.report, name=", ".join(entries))
