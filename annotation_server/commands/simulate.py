from itertools import chain
from pathlib import Path
from random import Random

import click

from annotation_server.commands.model_options import FILE, configured_reader, download_encoder, seed_option
from exchange.jsonl import read_records

_ROW = "{:>8}{:>10}{:>17}{:>17}"


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--batch", default=10, show_default=True, type=click.IntRange(1), help="Documents between retrainings.")
@click.option(
    "--held-out", type=click.IntRange(1), help="Documents that are replayed and never learnt from.  [default: a third]"
)
@seed_option
def command(files: tuple[Path, ...], batch: int, held_out: int | None, seed: int) -> None:
    """Replay annotated records, and count the gestures that they take by hand and with suggestions."""
    records = list(chain.from_iterable(map(read_records, files)))
    Random(seed).shuffle(records)
    from ml.simulating import simulate

    download_encoder()
    for finished, by_hand, effort in simulate(configured_reader(), records, batch=batch, held_out=held_out, seed=seed):
        if not finished:
            click.echo(_ROW.format("finished", "by hand", "a key for each", "with Shift+A"))
        costs = (f"{cost} ({cost / max(by_hand, 1):.0%})" for cost in (effort.costs.total(), effort.at_once))
        click.echo(_ROW.format(finished, by_hand, *costs))
    if causes := effort.costs.most_common():
        click.echo("The last row by cause: " + ", ".join(f"{cause} {cost}" for cause, cost in causes))
