from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click
import msgspec

from annotation_server.commands.progress import progress_bar
from annotation_server.startup import prepare_database
from corpus.errors import UserError
from corpus.job_running import run_inline
from corpus.models import Project
from corpus.projects import ensure_project
from corpus.wording import counted
from exchange.importing.files import import_path, start_reading
from exchange.importing.preview import ImportPreview, preview
from exchange.layers.inventory import mapping_of
from exchange.layers.mapping import LayerMapping, parse_mapping
from exchange.reading import at_place
from exchange.sources import ReadOptions
from exchange.walking import read_path, without_companions
from exchange.writing import write_file

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("import")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--project", "project_name", required=True, help="Made if it is new.")
@click.option("--annotator", help="Whose annotations these are. Default: the record's annotator, else curated.")
@click.option("--encoding", help="The files' encoding, such as windows-1252. Default: UTF-8.")
@click.option("--headlines/--no-headlines", default=True, help="Put a raw row's title in front of its text.")
@click.option("--cluster", help="The cluster for documents whose file names none.")
@click.option("--mapping", "mapping_file", type=_FILE, help="What other tools' layers and tags mean, as JSON.")
@click.option("--dry-run", is_flag=True, help="Store nothing; show what was found and how it would be mapped.")
@click.option(
    "--save-mapping",
    type=click.Path(dir_okay=False, path_type=Path),
    help="With --dry-run: write the mapping to this file, to correct it and pass it to --mapping.",
)
def command(
    paths: tuple[Path, ...],
    project_name: str,
    annotator: str | None,
    encoding: str | None,
    headlines: bool,
    cluster: str | None,
    mapping_file: Path | None,
    dry_run: bool,
    save_mapping: Path | None,
) -> None:
    """Import files, folders or ZIPs. Each is stored whole or not at all, and nothing is overwritten."""
    if save_mapping and not dry_run:
        raise click.UsageError("--save-mapping goes with --dry-run.")
    with at_place(str(mapping_file)):
        mapping = parse_mapping(mapping_file.read_bytes().removeprefix(BOM_UTF8)) if mapping_file else None
    prepare_database()
    options, files = ReadOptions(encoding, headlines, cluster, mapping), without_companions(paths)
    if dry_run:
        is_good = _try(files, Project.objects.filter(name=project_name).first(), annotator, options, save_mapping)
    else:
        is_good = _import(files, ensure_project(project_name), annotator, options)
    if not is_good:
        raise SystemExit(1)


def _import(paths: list[Path], project: Project, annotator: str | None, options: ReadOptions) -> bool:
    is_good = True
    for path in paths:
        work = partial(import_path, path=path, project=project, annotator=annotator, options=options)
        try:
            with progress_bar(f"Importing {path.name}") as show:
                report = run_inline("import", work, project=project, show=show)
        except UserError as error:
            click.echo(f"Error: {error}\nNothing of {path} was stored.", err=True)
            is_good = False
        else:
            click.echo(f"{path}: " + "\n  ".join(report.lines()))
    return is_good


def _try(
    paths: list[Path], project: Project | None, annotator: str | None, options: ReadOptions, save_to: Path | None
) -> bool:
    is_good, mapping = True, start_reading(project, options).options.mapping or LayerMapping()
    for path in paths:
        reading = start_reading(project, options)
        with progress_bar(f"Reading {path.name}") as show:
            result = preview(read_path(path, reading, show), reading, project=project, annotator=annotator)
        if result.problems:
            click.echo("Error: " + "\n".join(result.problems), err=True)
            is_good = False
        else:
            click.echo(f"{path}: " + "\n  ".join(_lines(result)))
        mapping = mapping_of(result.found, mapping)
    if save_to:
        rules = ",\n".join(f"  {msgspec.json.encode(rule).decode()}" for rule in mapping.rules)
        finished = msgspec.json.encode(mapping.finished).decode()
        write_file(save_to, [f'{{"finished": {finished}, "rules": [\n{rules}\n]}}\n'.encode()])
    click.echo("This was a dry run: nothing was stored.")
    return is_good


def _lines(result: ImportPreview) -> Iterator[str]:
    yield (
        f"{', '.join(result.formats)}. Would add {counted(result.documents, 'document')}, "
        f"with {counted(result.events, 'event')}, {counted(result.mentions, 'mention')} "
        f"and {counted(result.chains, 'chain')}."
    )
    for title, counts in (("Versions", result.annotators), ("Finished", result.finished)):
        if counts:
            yield f"{title}: {', '.join(f'{name} ({count})' for name, count in counts.items())}"
    for each in result.found:
        names = [name for name in (each.layer, each.feature, each.tag) if name is not None]
        name = "  " * (len(names) - 1) + " ".join(names[-1][:40].split())
        yield f"{name:<36} {each.count:>7}  → {each.to or 'not mapped'}"
    yield from (entry.line() for entry in result.left_alone)
