"""From verdicts on pairs to the groups that should be joined, in blocks of bounded size."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import DisjointSet

from ml.core.links.clustering import agglomerate, members_by
from ml.core.links.table import shared


class Verdicts(NamedTuple):
    """[items, items]: each pair's chance, and its context item or -1."""

    chances: NDArray[np.float32]
    contexts: NDArray[np.int64]
    threshold: float


@dataclass(frozen=True)
class Merge:
    """Groups that were apart belong together. `parts` are in reading order and index `verdicts` and `items`."""

    parts: list[list[int]]
    verdicts: Verdicts
    items: Sequence[Any]

    def chance(self, one: Sequence[int], other: Sequence[int]) -> float:
        return float(self.verdicts.chances[np.ix_(one, other)].mean())

    def best_pair(self, one: Sequence[int], other: Sequence[int]) -> tuple[int, int]:
        row, column = divmod(int(self.verdicts.chances[np.ix_(one, other)].argmax()), len(other))
        return one[row], other[column]

    def links(self) -> Iterator[tuple[int, int]]:
        """For each part but the first, its best pair with an earlier one."""
        earlier = list(self.parts[0])
        for part in self.parts[1:]:
            yield self.best_pair(earlier, part)
            earlier += part

    @property
    def score(self) -> float:
        """The share of the new pairs that is expected to be right."""
        members = [member for part in self.parts for member in part]
        part_of = np.repeat(range(len(self.parts)), [len(part) for part in self.parts])
        return float(self.verdicts.chances[np.ix_(members, members)][part_of[:, None] != part_of].mean())


def joined(count: int, together: Sequence[Sequence[int]]) -> DisjointSet:
    groups = DisjointSet(range(count))
    for first, *others in together:
        for other in others:
            groups.merge(first, other)
    return groups


def find_merges(
    items: Sequence[Any],
    together: Sequence[Sequence[int]],
    exclusive: Sequence[Sequence[int]],
    *,
    judge: Callable[[Sequence[Any]], Verdicts],
    block_size: int,
) -> Iterator[Merge]:
    """What to join, starting from `together`. Of each `exclusive` set, what is apart now stays apart.

    Past `block_size` items it reads on in blocks, each with the latest items of the groups found so far.
    """
    groups = joined(len(items), together)
    read = 0
    while len(items) > max(read, 1):
        carried = _worth_carrying(groups, read, block_size // 3)
        block = carried + list(range(read, min(read + block_size - len(carried), len(items))))
        read = block[-1] + 1
        sets: dict[int, set[str]] = {groups[item]: set() for item in block}
        for number, members in enumerate([carried, *exclusive]):
            for member in members:
                sets.get(groups[member], set()).add(str(number))
        roots, chosen = [groups[item] for item in block], [items[item] for item in block]
        verdicts = judge(chosen)
        for found in agglomerate(
            verdicts.chances,
            verdicts.threshold,
            together=members_by(roots),
            apart=shared([sets[root] for root in roots]).numpy() > 0,
        ):
            parts = [[found[member] for member in part] for part in members_by(roots[each] for each in found)]
            if len(parts) > 1:
                yield Merge(parts, verdicts, chosen)
            for member in found[1:]:
                groups.merge(block[found[0]], block[member])


def _worth_carrying(groups: DisjointSet, read: int, room: int) -> list[int]:
    """The latest item of each group, favouring large and recent groups."""
    latest = {groups[item]: item for item in range(read)}
    return sorted(sorted(latest.values(), key=lambda item: (read - item) / groups.subset_size(item) ** 2)[:room])
