"""Importing a file or a folder, or only seeing what that would do."""

from dataclasses import replace
from pathlib import Path

from corpus.job_running import Run
from corpus.models import Project
from exchange.importing.report import Report
from exchange.importing.service import import_records
from exchange.layers.mapping import LayerMapping
from exchange.models import SavedMapping
from exchange.sources import Reading, ReadOptions
from exchange.walking import read_path


def import_path(run: Run, *, path: Path, project: Project, annotator: str | None, options: ReadOptions) -> Report:
    """A folder is one import: a bad file in it keeps the whole folder out."""
    reading = start_reading(project, options)
    found = read_path(path, reading, run.report)
    return import_records(found, project=project, name=str(path), annotator=annotator, run=run, report=reading.report)


def start_reading(project: Project | None, options: ReadOptions) -> Reading:
    if project is None:
        return Reading(options)
    texts = project.documents.values_list("text", flat=True)
    mapping = saved_mapping(project) if options.mapping is None else options.mapping
    return Reading(replace(options, mapping=mapping), stored_text=lambda key: texts.filter(key=key).first())


def saved_mapping(project: Project) -> LayerMapping:
    saved = SavedMapping.objects.filter(project=project).first()
    return saved.mapping if saved else LayerMapping()


def save_mapping(*, project: Project, mapping: LayerMapping) -> None:
    SavedMapping.objects.update_or_create(project=project, defaults={"mapping": mapping})
