from pathlib import Path

import click

from annotation_server.commands.layers import layers_option
from annotation_server.commands.model_options import (
    FILE,
    configured_reader,
    download_encoder,
    model_folder,
)
from annotation_server.commands.progress import progress_bar
from corpus.errors import UserError
from corpus.record import LAYERS, Layer
from corpus.wording import counted
from ml.files import predict_file


@click.command()
@click.argument("file", type=FILE)
@layers_option
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--model", "source", type=click.Path(path_type=Path), help="A model folder, or its .zip. Default: the starter."
)
def command(file: Path, layers: tuple[Layer, ...], output: Path, source: Path | None) -> None:
    """Fill in layers of the records in FILE, replacing what they hold for them."""
    if not output.parent.is_dir():
        raise UserError(f"there is no folder {output.parent} to write {output.name} in")
    wanted = list(layers)
    from ml.core.model import Model

    model = Model(configured_reader(), click.get_current_context().with_resource(model_folder(source)))
    for layer in layers:
        if not model.may_suggest(layer):
            if layers == LAYERS:
                wanted.remove(layer)
                click.echo(f"Skipping {layer}: no model has beaten the trivial baseline on held-out data.", err=True)
                continue
            click.echo(f"No model for {layer} has beaten the trivial baseline on held-out data.", err=True)
        model.head(layer)  # A missing or mismatched model is refused before any download.
    download_encoder()
    with progress_bar("Predicting") as progress:
        count = predict_file(model, file, output, wanted, progress)
    click.echo(f"Wrote {counted(count, 'record')} to {output}.", err=True)
