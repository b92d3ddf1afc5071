from pathlib import Path
from typing import get_args

import click

from annotation_server.commands.layers import Layers
from annotation_server.commands.progress import progress_bar
from annotation_server.startup import prepare_database
from corpus.projects import find_project
from corpus.record import Layer
from corpus.wording import counted
from exchange.formats import WRITERS, FormatName
from exchange.selection import Chains, Export, ExportRequest
from exchange.writing import write_file


@click.command("export")
@click.option("--project", required=True)
@click.option("--format", "format_name", type=click.Choice(list(WRITERS)), default="jsonl", show_default=True)
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--cluster", "clusters", multiple=True, help="Only this cluster. Can be given several times.")
@click.option("--annotator", "annotators", multiple=True, help="Only this person's versions, or curated. Likewise.")
@click.option("--finished", type=Layers(), default=(), help="Only versions that have finished these layers.")
@click.option("--chains", type=click.Choice(get_args(Chains)), default="all", help="For CoNLL-2012 and CorefUD.")
def command(
    project: str,
    format_name: FormatName,
    output: Path,
    clusters: tuple[str, ...],
    annotators: tuple[str, ...],
    finished: tuple[Layer, ...],
    chains: Chains,
) -> None:
    """Write a project's documents and annotations to a file, and say what the format could not hold."""
    prepare_database()
    export = Export(find_project(project), ExportRequest(format_name, clusters, annotators, finished, chains))
    with progress_bar(f"Exporting {project}") as show:
        write_file(output, export.chunks(show))
    summary = f"Exported {counted(export.records, 'record')} to {output}."
    # Not on standard output, which may be the export itself.
    click.echo("\n  ".join([summary, *export.losses.lines()]), err=True)
