from functools import partial
from pathlib import Path

import click
import msgspec

from annotation_server.commands.layers import Layers
from annotation_server.commands.progress import progress_bar
from annotation_server.startup import prepare_database
from corpus.job_running import run_inline
from corpus.projects import find_project
from corpus.record import Layer
from exchange.models import Release
from exchange.releases.choosing import REASONS
from exchange.releases.requests import ReleaseRequest, find_release
from exchange.writing import chunks_of, write_file

_project = click.option("--project", required=True)
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.group("release")
def command() -> None:
    """Make, list and download frozen snapshots with train, dev and test splits."""
    prepare_database()


@command.command()
@click.argument("name")
@_project
@click.option("--layers", required=True, type=Layers(), help="What each document must have finished.")
@click.option("--text/--no-text", default=True, help="Without the text, only its offsets and its hash are released.")
@click.option("-o", "--output", type=_FILE, help="Also download it to this ZIP.")
def create(name: str, project: str, layers: tuple[Layer, ...], text: bool, output: Path | None) -> None:
    """Make a release of the project as it is now."""
    from annotation_server import release_job

    found, request = find_project(project), msgspec.to_builtins(ReleaseRequest(name, layers, text))
    with progress_bar(f"Releasing {name}") as show:
        run_inline("release", partial(release_job.release, request=request), project=found, show=show)
    click.echo(_summary(release := find_release(found, name)))
    for reason, count in release.card["left_out"].items():
        click.echo(f"  Left out, because {REASONS[reason]}: {count}")
    if output:
        _write(release, output)


@command.command("list")
@_project
def list_releases(project: str) -> None:
    """List the project's releases."""
    for release in find_project(project).releases.order_by("pk"):
        click.echo(_summary(release))


@command.command()
@click.argument("name")
@_project
@click.option("-o", "--output", required=True, type=_FILE)
def download(name: str, project: str, output: Path) -> None:
    """Write a release's ZIP to a file."""
    _write(find_release(find_project(project), name), output)


def _write(release: Release, output: Path) -> None:
    with release.archive.open() as archive:
        write_file(output, chunks_of(archive))


def _summary(release: Release) -> str:
    sizes = ", ".join(f"{figures['documents']} {split}" for split, figures in release.card["splits"].items())
    return f"{release.name} ({release.card['created_at'][:10]}): {sizes}; sha256 {release.sha256}"
