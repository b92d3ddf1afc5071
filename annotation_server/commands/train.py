from functools import partial
from itertools import chain
from pathlib import Path

import click

from annotation_server.commands.layers import layers_option
from annotation_server.commands.model_options import (
    FILE,
    FOLDER,
    SeveralTrainFiles,
    configured_reader,
    download_encoder,
    model_folder,
    paper_options,
    seed_option,
)
from annotation_server.commands.progress import progress_bar
from annotation_server.home import encoder_name
from corpus.errors import UserError
from corpus.record import Layer
from exchange.jsonl import read_records
from ml.core.paper import SYSTEMS


@click.command(cls=SeveralTrainFiles)
@layers_option
@click.option("--train", "train_files", required=True, multiple=True, type=FILE, metavar="FILE...")
@click.option("--dev", required=True, type=FILE, help="Sets thresholds and calibration, and gives the scores.")
@click.option("-o", "--output", required=True, type=FOLDER)
@seed_option
@click.option("--start", metavar="DIR|ZIP|starter", help="Go on from this model instead of starting from nothing.")
@click.option("--system", type=click.Choice(list(SYSTEMS)), help="For complex events: one of the paper's systems.")
@paper_options
def command(
    layers: tuple[Layer, ...],
    train_files: tuple[Path, ...],
    dev: Path,
    output: Path,
    seed: int,
    start: str | None,
    system: str | None,
    relations: Path | None,
    epochs: int,
    frozen: bool,
) -> None:
    """Train a model on the finished layers of the records in the training files."""
    if system and (layers != ("complex_events",) or start):
        raise UserError("--system goes with --layers complex_events alone, and without --start")
    if not system and (relations or frozen):
        raise UserError("--relations and --frozen are for the paper's systems: choose one with --system")
    train_records, dev_records = list(chain.from_iterable(map(read_records, train_files))), list(read_records(dev))
    if not any(set(layers) & set(record.layers) for record in train_records):
        raise UserError(f"no training record lists {' or '.join(layers)} among its finished layers; 1 or more must")
    if seen := len({record.text for record in train_records} & {record.text for record in dev_records}):
        click.echo(f"{seen} dev texts are also in the training data, so the dev scores will flatter.", err=True)
    from ml.core.model import Model
    from ml.core.paper.head import PaperHead, Recipe
    from ml.core.training import train
    from ml.paper import with_relations

    if relations:
        train_records = list(with_relations(train_records, relations))
    fit = partial(PaperHead.fit, recipe=Recipe(system, encoder_name(), epochs, frozen)) if system else None
    reader = configured_reader()
    model = None
    if start:
        source = model_folder(None if start == "starter" else Path(start))
        model = Model(reader, click.get_current_context().with_resource(source))
        for layer in layers:
            if (old := model.card(layer)) and old.encoder != reader.encoder.name:
                click.echo(f"{layer} starts from nothing: its head is for the encoder {old.encoder}.", err=True)
    download_encoder()
    with progress_bar("Training") as progress:
        result = train(
            reader, layers, train_records, dev_records, output, start=model, seed=seed, fit=fit, progress=progress
        )
    for layer, card in result.cards.items():
        verdict = "" if card.beats_baseline else ", so it will suggest nothing"
        scored = f"{card.score} on dev against a trivial baseline of {card.baseline or 0.0}"
        click.echo(f"{layer}: {'the dev data has nothing to score' if card.score is None else scored}{verdict}")
    for reason in result.skipped.values():
        click.echo(f"Not trained: {reason}", err=True)
