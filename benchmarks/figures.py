"""What a benchmark reports, and the timing that they all share."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """`peer` is the same measure of what we compare with, taken in the same run. `target` is in words."""

    name: str
    value: float
    unit: str
    peer: float | None = None
    target: str = ""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians_in_turn(*measures: Callable[[], float], samples: int) -> list[float]:
    """The measures take turns, so that a slow spell of the machine falls on all."""
    turns = [[measure() for measure in measures] for _ in range(samples)]
    return [statistics.median(own) for own in zip(*turns, strict=True)]


def median_ms(work: Callable[[], object], *, samples: int) -> float:
    """The median after one warm-up."""
    work()
    return 1000 * statistics.median(seconds(work) for _ in range(samples))
