from collections.abc import Callable, Iterator
from pathlib import Path

import click

from annotation_server.commands.progress import progress_bar
from annotation_server.startup import prepare_database
from corpus.models import Project
from corpus.projects import find_project
from corpus.record import Record
from exchange.exporting import project_records
from exchange.formats import WRITERS
from exchange.writing import write_file


@click.command("export")
@click.option("--project", required=True)
@click.option("--format", "format_name", type=click.Choice(list(WRITERS)), default="jsonl", show_default=True)
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
def command(project: str, format_name: str, output: Path) -> None:
    """Write a project's documents and annotations to a file."""
    prepare_database()
    with progress_bar(f"Exporting {project}") as show:
        write_file(output, WRITERS[format_name].write(_records(find_project(project), show)))


def _records(project: Project, show: Callable[[float], None]) -> Iterator[Record]:
    total, done, last = project.documents.count(), 0, None
    for record in project_records(project):
        done, last = done + (record.id != last), record.id
        show(done / max(total, done))
        yield record
