"""What the file-to-file commands have in common."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING
from zipfile import BadZipFile, ZipFile

import click

from annotation_server.commands.progress import progress_bar
from annotation_server.home import encoder_name, home
from corpus.errors import UserError
from corpus.limits import MAX_UPLOAD_BYTES
from corpus.record import LAYERS
from ml.core.download import fetch, local_folder

if TYPE_CHECKING:
    from ml.core.documents import Reader

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

seed_option = click.option("--seed", default=0, show_default=True, type=click.IntRange(0, 2**32 - 1))


def paper_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--frozen", is_flag=True, help="For the paper's systems: do not fine-tune the encoder."),
        click.option(
            "--epochs", default=12, show_default=True, type=click.IntRange(1), help="For the paper's systems."
        ),
        click.option(
            "--relations",
            type=click.Path(exists=True, file_okay=False, path_type=Path),
            help="For the subevent graph: a folder of HiEve's .tsvx files.",
        ),
    ):
        function = option(function)
    return function


@contextmanager
def model_folder(path: Path | None) -> Iterator[Path | None]:
    """The folder itself, or a temporary one with the heads in a .zip from the models page."""
    if path is None or not path.is_file():
        yield path
        return
    heads = {f"{layer}.{suffix}" for layer in LAYERS for suffix in ("json", "safetensors")}
    with TemporaryDirectory() as folder:
        try:
            with ZipFile(path) as archive:
                members = [member for member in archive.infolist() if member.filename in heads]
                if not members or sum(member.file_size for member in members) > MAX_UPLOAD_BYTES:
                    raise UserError(f"there is no model of 2 GB or less at the top level of {path}")
                archive.extractall(folder, members)
        except (BadZipFile, zlib.error, OSError, RuntimeError) as error:
            raise UserError(f"{path} is neither a model folder nor a readable .zip of one: {error}") from None
        yield Path(folder)


class SeveralTrainFiles(click.Command):
    """Lets `--train` take several files in a row, which click's options do not."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        for argument in args:
            if spread[-2:-1] == ["--train"] and not argument.startswith("-"):
                spread.append("--train")
            spread.append(argument)
        return super().parse_args(ctx, spread)


def configured_reader() -> "Reader":
    from ml.reading import make_reader

    return make_reader(encoder=encoder_name(), home=home())


def download_encoder() -> None:
    if local_folder(encoder_name()) is None:
        with progress_bar(f"Downloading {encoder_name()}") as progress:
            fetch(encoder_name(), progress)
