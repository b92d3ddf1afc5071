from itertools import chain
from pathlib import Path
from random import Random

import click

from annotation_server.commands.model_options import FILE, configured_reader, download_encoder, seed_option
from exchange.jsonl import read_records

_COLUMNS = ("starter", "retrained once", "retrained", "with Shift+A")


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--batch", default=10, show_default=True, type=click.IntRange(1), help="Documents between retrainings.")
@seed_option
def command(files: tuple[Path, ...], batch: int, seed: int) -> None:
    """Replay annotated records, and count the gestures that they take by hand and with suggestions."""
    records = list(chain.from_iterable(map(read_records, files)))
    Random(seed).shuffle(records)
    from ml.simulating import simulate

    download_encoder()
    for each in simulate(configured_reader(), records, batch=batch, seed=seed):
        if not each.finished:
            click.echo(f"{'finished':>8}{'by hand':>10}" + "".join(f"{title:>15}" for title in _COLUMNS))
        efforts = (each.with_starter, each.with_first, each.with_retrained)
        totals = (*(effort.costs.total() for effort in efforts), each.with_retrained.at_once)
        costs = (f"{cost} ({cost / max(each.by_hand, 1):.0%})" for cost in totals)
        click.echo(f"{each.finished:>8}{each.by_hand:>10}" + "".join(f"{cost:>15}" for cost in costs))
    if causes := each.with_retrained.costs.most_common():
        click.echo("Last batch, retrained: " + ", ".join(f"{cause} {cost}" for cause, cost in causes))
