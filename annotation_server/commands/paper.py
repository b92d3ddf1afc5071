from collections.abc import Sequence
from pathlib import Path

import click

from annotation_server.commands.model_options import (
    FILE,
    configured_reader,
    download_encoder,
    paper_options,
    seed_option,
)
from annotation_server.commands.progress import progress_bar
from annotation_server.home import encoder_name
from corpus.errors import UserError
from exchange.jsonl import read_records
from ml.core.paper import SYSTEMS


@click.command()
@click.option("--train", required=True, type=FILE)
@click.option("--dev", required=True, type=FILE)
@click.option("--test", type=FILE, help="What Tables 2 and 3 are measured on. Default: the dev file.")
@click.option("--system", "systems", multiple=True, type=click.Choice(list(SYSTEMS)), help="Default: all of them.")
@click.option("--max-events", type=click.IntRange(2), help="Use only each document's first events in Tables 2 and 3.")
@click.option("--counts-only", is_flag=True, help="Print Table 1, and train nothing.")
@paper_options
@seed_option
def command(
    train: Path,
    dev: Path,
    test: Path | None,
    systems: Sequence[str],
    max_events: int | None,
    counts_only: bool,
    relations: Path | None,
    epochs: int,
    frozen: bool,
    seed: int,
) -> None:
    """Print Tables 1 to 3 of the ContextRL paper, for the encoder in SAMENLOOP_ENCODER."""
    from ml.core.paper.head import Recipe
    from ml.paper import first_events, table_1, tables_2_and_3, with_relations

    splits = {}
    for name, path in {"Train": train, "Dev": dev, "Test": test}.items():
        if path:
            splits[name] = [record for record in read_records(path) if "complex_events" in record.layers]
            if not any(record.complex_events for record in splits[name]):
                raise UserError(f"{path} has no complex event in a record that has finished that layer")
    _print("Table 1: the data", table_1(splits))
    if counts_only:
        return
    if relations:
        splits = {name: list(with_relations(records, relations)) for name, records in splits.items()}
    if max_events:
        splits = {name: [first_events(record, max_events) for record in own] for name, own in splits.items()}
        _print(f"Cut to the first {max_events} events of each document", table_1(splits))
    if not systems:
        has_links = any(record.event_links for record in splits["Train"])
        systems = [system for system in SYSTEMS if has_links or system != "subevent-graph"]
        if not has_links:
            click.echo("Leaving out the subevent graph, which needs --relations.", err=True)
    download_encoder()
    reader = configured_reader()
    learn, tune, *held_out = (list(reader.read_all(records)) for records in splits.values())
    recipes = [Recipe(system, encoder_name(), epochs, frozen) for system in systems]
    with progress_bar("Training") as progress:
        groups, pairs = tables_2_and_3(
            recipes, learn, tune, held_out[0] if test else tune, seed=seed, progress=progress
        )
    setting = f"{encoder_name()}, {'frozen' if frozen else 'fine-tuned'}, {epochs} epochs, on "
    setting += "test" if test else "dev, which also chose the epoch and the threshold"
    _print(f"Table 2: complex events ({setting})", groups)
    _print("Table 3: pairs (for the subevent graph, the mean over parent-child and child-parent)", pairs)


def _print(title: str, rows: Sequence[Sequence[object]]) -> None:
    cells = [[f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    click.echo(f"{title}\n")
    for row in (cells[0], ["-" * width for width in widths], *cells[1:]):
        padded = [row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]
        click.echo(f"| {' | '.join(padded)} |")
    click.echo()
