from pathlib import Path

import click

from annotation_server.commands.model_options import FOLDER, configured_reader, download_encoder
from annotation_server.commands.progress import progress_bar
from corpus.record import GROUP_PARTS, Layer

_LINK_LAYERS: tuple[Layer, ...] = (*GROUP_PARTS, "concepts")


@click.command()
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("-o", "--output", required=True, type=FOLDER)
@click.option(
    "--only",
    multiple=True,
    type=click.Choice(["spans", "links", *_LINK_LAYERS]),
    help="Rebuild one half of the heads, or one link head. May be given several times.",
)
@click.option(
    "--seeds", default=1, show_default=True, type=click.IntRange(1), help="Cross-validations of each link head."
)
@click.option("--without-dev", is_flag=True, help="Keep the dev splits from the link heads, so as to score on them.")
def command(corpora: Path, output: Path, only: tuple[str, ...], seeds: int, without_dev: bool) -> None:
    """Rebuild the starter models from the public corpora in CORPORA. Each head's .json holds its figures."""
    from ml.deriving.starter import rebuild_span_heads
    from ml.link_starter import rebuild_link_head

    download_encoder()
    reader, cards, wanted = configured_reader(), {}, set(only or ("spans", "links"))
    if "spans" in wanted:
        with progress_bar("Span heads") as progress:
            cards = rebuild_span_heads(reader, corpora, output, progress)
    for layer in (layer for layer in _LINK_LAYERS if wanted & {layer, "links"}):
        with progress_bar(layer) as progress:
            cards[layer] = rebuild_link_head(
                layer, reader, corpora, output, seeds=seeds, with_dev=not without_dev, progress=progress
            )
    for layer, card in cards.items():
        click.echo(f"{layer}: {card.score} on held-out data against a trivial baseline of {card.baseline}")
