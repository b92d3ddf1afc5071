from functools import partial
from pathlib import Path

import click

from annotation_server.commands.progress import progress_bar
from annotation_server.startup import prepare_database
from corpus.errors import UserError
from corpus.job_running import run_inline
from corpus.projects import ensure_project
from exchange.importing.files import import_path
from exchange.sources import ReadOptions


@click.command("import")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--project", "project_name", required=True, help="Made if it is new.")
@click.option("--annotator", help="Whose annotations these are. Default: the record's annotator, else curated.")
@click.option("--encoding", help="The files' encoding, such as windows-1252. Default: UTF-8.")
@click.option("--headlines/--no-headlines", default=True, help="Put a raw row's title in front of its text.")
def command(
    paths: tuple[Path, ...], project_name: str, annotator: str | None, encoding: str | None, headlines: bool
) -> None:
    """Import files or folders. Each is stored whole or not at all, and nothing is overwritten."""
    prepare_database()
    project = ensure_project(project_name)
    options = ReadOptions(encoding=encoding, headlines=headlines)
    refused = 0
    for path in paths:
        work = partial(import_path, path=path, project=project, annotator=annotator, options=options)
        try:
            with progress_bar(f"Importing {path.name}") as show:
                report = run_inline("import", work, project=project, show=show)
        except UserError as error:
            click.echo(f"Error: {error}\nNothing of {path} was stored.", err=True)
            refused += 1
        else:
            click.echo(f"{path}: " + "\n  ".join(report.lines()))
    if refused:
        raise SystemExit(1)
