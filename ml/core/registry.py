"""Which head predicts each layer, and which function scores it. Imports neither until asked: scoring needs no torch."""

from collections.abc import Callable, Iterable
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from corpus.errors import UserError
from corpus.record import Layer, Record

if TYPE_CHECKING:
    from ml.core.heads import Head

Scorer = Callable[[Iterable[tuple[Record, Record]], Layer], dict[str, Any]]
"""From (gold, predicted) pairs whose gold has the layer finished, to named figures. Ratios run from 0 to 100."""


class Entry(NamedTuple):
    head: str
    scorer: str
    main_figure: str


_LINKS = "coreference.scores:score_layer"

# In the order in which they run: each head sees what those above it found.
ENTRIES: dict[Layer, Entry] = {
    "extents": Entry("ml.core.spans.extents:ExtentHead", "ml.core.spans.scores:score_events", "f1"),
    "actions": Entry("ml.core.spans.actions:ActionHead", "ml.core.spans.scores:score_events", "overlap_f1"),
    "prominence": Entry("ml.core.spans.properties:ProminenceHead", "ml.core.spans.scores:score_property", "macro_f1"),
    "sentiment": Entry("ml.core.spans.properties:SentimentHead", "ml.core.spans.scores:score_property", "macro_f1"),
    "realis": Entry("ml.core.spans.properties:RealisHead", "ml.core.spans.scores:score_property", "macro_f1"),
    "arguments": Entry("ml.core.spans.arguments:ArgumentHead", "ml.core.spans.scores:score_arguments", "f1"),
    "entity_coreference": Entry("ml.core.links.entities:EntityHead", _LINKS, "conll_f1"),
    "event_coreference": Entry("ml.core.links.events:EventHead", _LINKS, "conll_f1"),
    "complex_events": Entry("ml.core.links.complex_events:ComplexEventHead", _LINKS, "conll_f1"),
    "concepts": Entry("ml.core.links.concepts:ConceptHead", _LINKS, "conll_f1"),
}


def in_order(names: Iterable[str]) -> list[Layer]:
    """The named layers in running order; `all` names every one."""
    wanted = set(names)
    if unknown := wanted - {"all", *ENTRIES}:
        raise UserError(f"there is no layer {min(unknown)!r}; choose from {', '.join(ENTRIES)} or all")
    return [layer for layer in ENTRIES if layer in wanted or "all" in wanted]


def head_type(layer: Layer) -> "type[Head]":
    kind: type[Head] = resolve_name(ENTRIES[layer].head)
    return kind


def scorer(layer: Layer) -> Scorer:
    function: Scorer = resolve_name(ENTRIES[layer].scorer)
    return function
