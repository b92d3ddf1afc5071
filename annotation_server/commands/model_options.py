"""What the file-to-file commands have in common."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from annotation_server.commands.progress import progress_bar
from annotation_server.home import encoder_name, home
from ml.core.download import fetch, local_folder

if TYPE_CHECKING:
    from ml.core.documents import Reader

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

layers_option = click.option(
    "--layers",
    "names",
    required=True,
    metavar="L[,L...]",
    callback=lambda context, option, value: [name.strip() for name in value.split(",")],
    help="Layers, separated by commas, or `all`.",
)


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
