import json
from pathlib import Path

import click

from annotation_server.commands.layers import layers_option
from annotation_server.commands.model_options import FILE
from corpus.errors import UserError
from corpus.record import LAYERS, Layer
from corpus.wording import counted
from ml.files import score_files


@click.command()
@click.argument("gold", type=FILE)
@click.argument("predicted", type=FILE)
@layers_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with a key for each layer.")
def command(gold: Path, predicted: Path, layers: tuple[Layer, ...], as_json: bool) -> None:
    """Score PREDICTED against the finished layers of GOLD. Figures run from 0 to 100."""
    results = score_files(gold, predicted, layers)
    unfinished = ", ".join(layer for layer in layers if layer not in results)
    if not results:
        raise UserError(f"there is nothing to score: no record in {gold} lists {unfinished} among its finished layers")
    if unfinished and layers != LAYERS:
        click.echo(f"Not scored, because no record in {gold} has finished it: {unfinished}", err=True)
    if as_json:
        click.echo(json.dumps(results, indent=2))
        return
    for layer, figures in results.items():
        click.echo(f"{layer} ({counted(figures.pop('documents'), 'document')})")
        measures = [name.removesuffix("f1") for name in figures if name.endswith("f1")]
        if measures:
            click.echo(f"  {'':16}{'F1':>8}{'precision':>11}{'recall':>8}")
        for measure in measures:
            f1, precision, recall = (_shown(figures.pop(measure + part, "")) for part in ("f1", "precision", "recall"))
            click.echo(f"  {measure.rstrip('_') or layer:16}{f1:>8}{precision:>11}{recall:>8}".rstrip())
        for name, value in figures.items():
            click.echo(f"  {name:16}{_shown(value):>8}")


def _shown(value: object) -> str:
    return "-" if value is None else f"{value:.2f}" if isinstance(value, float) else str(value)
