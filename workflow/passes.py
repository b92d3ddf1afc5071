"""The five passes of the guidelines, by the layers that each finishes."""

from collections.abc import Collection
from functools import cache

from corpus.record import Layer

PASSES: tuple[tuple[Layer, ...], ...] = (
    ("extents",),
    ("actions", "prominence", "sentiment", "realis"),
    ("arguments",),
    ("entity_coreference", "event_coreference", "complex_events"),
    ("concepts",),
)


@cache
def passes_done(finished: Collection[Layer], *, in_cluster: bool, complex_events: bool) -> tuple[bool, ...]:
    """For each pass that is due, whether it is finished. Without a cluster there are no concepts, so four are due."""
    done = {*finished} if complex_events else {*finished, "complex_events"}
    return tuple(done.issuperset(layers) for layers in (PASSES if in_cluster else PASSES[:-1]))
