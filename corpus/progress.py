"""How long work says how far it is."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Takes the share done, from 0 to 1. To cancel, raise from it."""


def no_progress(share: float) -> None:
    pass


def part_of(progress: Progress, start: float, size: float) -> Progress:
    return lambda share: progress(start + size * share)
