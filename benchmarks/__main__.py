"""`make bench` runs all benchmarks and `make bench ONLY=NAME` one. Run them on a machine that does nothing else."""

from importlib import import_module

import click

from benchmarks.figures import Figure

NAMES = [
    "everyday",
    "scale",
    "crowd",
    "editor",
    "board",
    "models",
    "preannotation",
    "clusters",
    "formats",
    "agreement",
    "dashboard",
    "features",
]


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option("--quick", is_flag=True, help="Tiny sizes: checks that the benchmarks run, and measures nothing.")
def main(names: tuple[str, ...], quick: bool) -> None:
    for name in names or NAMES:
        figures = import_module(f"benchmarks.{name}").run(quick)
        click.echo(f"\n## {name}\n\n| Measure | Samenloop | Beside | Ratio | Target |\n| --- | --- | --- | --- | --- |")
        for figure in figures:
            click.echo(_row(figure))


def _row(figure: Figure) -> str:
    peer = "" if figure.peer is None else f"{_rounded(figure.peer)} {figure.unit}"
    ratio = f"{_rounded(figure.peer / figure.value)}×" if figure.peer and figure.value else ""
    return f"| {figure.name} | {_rounded(figure.value)} {figure.unit} | {peer} | {ratio} | {figure.target} |"


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


main()
