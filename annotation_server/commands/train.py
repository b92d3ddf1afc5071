from itertools import chain
from pathlib import Path

import click

from annotation_server.commands.model_options import (
    FILE,
    FOLDER,
    SeveralTrainFiles,
    configured_reader,
    download_encoder,
    layers_option,
)
from annotation_server.commands.progress import progress_bar
from corpus.errors import UserError
from exchange.jsonl import read_records
from ml.core.registry import in_order


@click.command(cls=SeveralTrainFiles)
@layers_option
@click.option("--train", "train_files", required=True, multiple=True, type=FILE, metavar="FILE...")
@click.option("--dev", required=True, type=FILE, help="Sets thresholds and calibration, and gives the scores.")
@click.option("-o", "--output", required=True, type=FOLDER)
@click.option("--seed", default=0, show_default=True, type=click.IntRange(0, 2**32 - 1))
@click.option("--start", metavar="DIR|starter", help="Go on from this model instead of starting from nothing.")
def command(
    names: list[str], train_files: tuple[Path, ...], dev: Path, output: Path, seed: int, start: str | None
) -> None:
    """Train a model on the finished layers of the records in the training files."""
    layers = in_order(names)
    train_records, dev_records = list(chain.from_iterable(map(read_records, train_files))), list(read_records(dev))
    if not any(set(layers) & set(record.layers) for record in train_records):
        raise UserError(f"no training record lists {' or '.join(layers)} among its finished layers; 1 or more must")
    if seen := len({record.text for record in train_records} & {record.text for record in dev_records}):
        click.echo(f"{seen} dev texts are also in the training data, so the dev scores will flatter.", err=True)
    from ml.core.model import Model
    from ml.core.training import train

    reader = configured_reader()
    model = Model(reader, None if start == "starter" else Path(start)) if start else None
    download_encoder()
    with progress_bar("Training") as progress:
        result = train(reader, layers, train_records, dev_records, output, start=model, seed=seed, progress=progress)
    for layer, card in result.cards.items():
        verdict = "" if card.beats_baseline else ", so it will suggest nothing"
        click.echo(f"{layer}: {card.score} on dev against a trivial baseline of {card.baseline}{verdict}")
    for reason in result.skipped.values():
        click.echo(f"Not trained: {reason}", err=True)
