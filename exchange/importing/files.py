"""Importing a file, a folder or an upload."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path, PurePath
from uuid import uuid4

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile

from corpus.errors import UserError
from corpus.job_running import Run
from corpus.jobs import enqueue
from corpus.models import Job, Project, User
from exchange.formats import READERS, is_readable, reader_for
from exchange.importing.report import Report
from exchange.importing.service import import_records
from exchange.reading import open_file
from exchange.sources import Found, ReadOptions, Source


def import_path(run: Run, *, path: Path, project: Project, annotator: str | None, options: ReadOptions) -> Report:
    """A folder is one import: a bad file in it keeps the whole folder out."""
    report = Report()
    if path.is_dir():
        found = _read_folder(path, options, run, report)
    else:
        found = _read_file(path, path.stem, options, run.report)
    return import_records(found, project=project, name=str(path), annotator=annotator, run=run, report=report)


def start_upload_import(
    upload: UploadedFile, *, project: Project, by: User, annotator: str | None, options: ReadOptions
) -> Job:
    name = upload.name or "upload"
    stored = default_storage.save(f"uploads/{uuid4().hex}", upload)
    arguments = {"stored": stored, "name": name, "annotator": annotator, "options": asdict(options)}
    return enqueue("import", arguments, project=project, by=by)


def import_upload(run: Run, *, stored: str, name: str, annotator: str | None, options: dict) -> Report:
    assert run.job.project is not None
    try:
        with default_storage.open(stored) as upload:
            source = Source(upload.file, name, PurePath(name).stem, ReadOptions(**options))
            found = _read(source, upload.size, run.report)
            return import_records(
                found, project=run.job.project, name=name, annotator=annotator, run=run, report=Report()
            )
    finally:
        default_storage.delete(stored)


def _read(source: Source, size: int, progress: Callable[[float], None]) -> Iterator[Found]:
    is_empty = True
    for found in reader_for(source.name)(source):
        is_empty = False
        progress(source.file.tell() / size)
        yield found
    if is_empty:
        raise UserError(f"{source.name}: the file holds no documents")


def _read_file(path: Path, stem: str, options: ReadOptions, progress: Callable[[float], None]) -> Iterator[Found]:
    with open_file(path) as file:
        yield from _read(Source(file, str(path), stem, options), path.stat().st_size, progress)


def _read_folder(folder: Path, options: ReadOptions, run: Run, report: Report) -> Iterator[Found]:
    paths = []
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") for part in inside.parts):
            if is_readable(path.name):
                paths.append(inside)
            else:
                report.leave("files of a kind that cannot be read", str(inside))
    if not paths:
        raise UserError(f"{folder}: the folder holds no file that ends in {' or '.join(READERS)}")
    for done, inside in enumerate(paths):

        def progress(share: float, done: int = done) -> None:
            run.report((done + share) / len(paths))

        yield from _read_file(folder / inside, inside.with_suffix("").as_posix(), options, progress)
