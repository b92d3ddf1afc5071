"""A long sequence in slices."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from corpus.progress import Progress, no_progress

Item = TypeVar("Item")


def batches(items: Sequence[Item], size: int, progress: Progress = no_progress) -> Iterator[Sequence[Item]]:
    for start in range(0, len(items), size):
        progress(start / len(items))
        yield items[start : start + size]
