"""Draws centres at random and gathers a cluster around each."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

import numpy as np
from scipy.sparse import csr_array

from clusters.index import NO_SOURCE, Index
from clusters.settings import Reason, Settings
from clusters.stories import LEAST_LIKENESS, bars, find_stories
from clusters.terms import Ints, Mask, row_numbers
from corpus.progress import Progress, no_progress

_REPORT_EVERY = 500


@dataclass(frozen=True)
class Built:
    """Each cluster lists rows of the index, its centre first. `left` has the other rows, by why they are left."""

    clusters: list[list[int]]
    left: dict[Reason, list[int]]


def build_clusters(
    index: Index,
    settings: Settings,
    *,
    unclustered: Mask,
    originals: Ints,
    centre: int | None = None,
    progress: Progress = no_progress,
) -> Built:
    """`originals` has, for each row, the row that it is a copy of, or itself."""
    is_copy = originals != np.arange(len(originals))
    has_names = np.diff(index.names.indptr) > 0
    free = unclustered & ~is_copy
    copies = unclustered & is_copy
    gatherer: _ByStory | _ByCount
    if settings.method == "weighted":
        gatherer = _ByStory(index, settings, free, copied=np.isin(np.arange(len(free)), originals[copies]))
    else:
        gatherer = _ByCount(index, settings, free)
    order = np.random.default_rng(settings.seed).permutation(np.flatnonzero(free & has_names)).tolist()
    count = settings.count
    if centre is not None:
        order = ([centre] if free[centre] and has_names[centre] else []) + (order if count else [])
    clusters: list[list[int]] = []
    reasons: dict[int, Reason] = {}
    for drawn, row in enumerate(order):
        if len(clusters) == count:
            break
        if drawn % _REPORT_EVERY == 0:
            progress(drawn / len(order))
        if not free[row]:
            continue
        members = gatherer.gather(row, chosen=row == centre)
        if reason := _fault(index, settings, members):
            reasons[row] = reason
        else:
            clusters.append(members)
            free[members] = False
    _seat_copies(clusters, copies, originals, settings.size)
    left: dict[Reason, list[int]] = defaultdict(list)
    for row in np.flatnonzero(free | copies).tolist():
        left["copy" if copies[row] else reasons.get(row, "not_drawn") if has_names[row] else "no_names"].append(row)
    return Built(clusters, dict(left))


def _fault(index: Index, settings: Settings, members: list[int]) -> Reason | None:
    if len(members) < settings.least_size:
        return "no_match" if len(members) == 1 else "too_small"
    if settings.least_sources > 1 and len(set(index.sources[members]) - {NO_SOURCE}) < settings.least_sources:
        return "too_few_sources"
    return None


def _seat_copies(clusters: list[list[int]], copies: Mask, originals: Ints, size: int) -> None:
    """A copy follows its original while there is room, and never takes the place of another article."""
    home = {row: members for members in clusters for row in members}
    for copy in np.flatnonzero(copies).tolist():
        members = home.get(int(originals[copy]))
        if members and len(members) < size:
            members.append(copy)
            copies[copy] = False


class _Gatherer:
    def __init__(self, index: Index, settings: Settings, free: Mask) -> None:
        self.index, self.settings, self.free = index, settings, free

    def in_window(self, first: Ints | int, second: Ints) -> Mask:
        """An article without a date is in every window."""
        window = np.inf if self.settings.window_days is None else self.settings.window_days
        return ~(np.abs(self.index.days[first] - self.index.days[second]) > window)

    def best(self, centre: int, ranked: Iterator[int], size: int) -> list[int]:
        """The first of `ranked`, with seats kept for as many other sources as the settings ask."""
        members = [centre]
        sources = {self.index.sources[centre], NO_SOURCE}
        wanted = self.settings.least_sources if self.settings.least_sources > 1 else 0
        for row in ranked:
            source = self.index.sources[row]
            if source not in sources or size - len(members) > wanted - (len(sources) - 1):
                members.append(row)
                sources.add(source)
            if len(members) >= size:
                break
        return members


class _ByCount(_Gatherer):
    """The guidelines' method: the articles with the most names in common with the centre."""

    def __init__(self, index: Index, settings: Settings, free: Mask) -> None:
        super().__init__(index, settings, free)
        self.postings = index.names.T.tocsr()

    def gather(self, centre: int, *, chosen: bool) -> list[int]:
        found = np.concatenate([_columns(self.postings, name) for name in _columns(self.index.names, centre)])
        rows, shared = np.unique(found[self.free[found]], return_counts=True)
        fit = (shared >= self.settings.overlap) & (rows != centre) & self.in_window(centre, rows)
        ranked = rows[fit][np.argsort(-shared[fit], kind="stable")]
        return self.best(centre, map(int, ranked), self.settings.size)


class _ByStory(_Gatherer):
    """The articles of the centre's story that are most like it."""

    def __init__(self, index: Index, settings: Settings, free: Mask, copied: Mask) -> None:
        super().__init__(index, settings, free)
        self.seats = 1 + copied
        near = index.neighbours
        first, second = row_numbers(near), near.indices
        overlaps = index.shared_names >= settings.overlap
        if settings.least_overlap is None:
            # A short item may name nobody; then its words decide.
            nameless = np.diff(index.names.indptr) == 0
            overlaps |= nameless[first] | nameless[second]
        fit = free[first] & free[second] & overlaps & self.in_window(first, second)
        graph = csr_array((near.data[fit], (first[fit], second[fit])), near.shape)
        self.graph = graph.maximum(graph.T)
        self.stories = find_stories(self.graph, near, settings.size)
        self.members: dict[int, list[int]] = defaultdict(list)
        for row, story in enumerate(self.stories.tolist()):
            self.members[story].append(row)

    def gather(self, centre: int, *, chosen: bool) -> list[int]:
        pool = np.array(self.members[self.stories[centre]])
        if chosen:
            bar = max(bars(self.index.neighbours[[centre]])[0], LEAST_LIKENESS)
            pool = np.union1d(pool, _columns(self.graph, centre)[self.graph[[centre]].data >= bar])
        pool = pool[self.free[pool] & self.in_window(centre, pool)]
        size = self.settings.size
        if not chosen and self.settings.count is None:
            # Eleven articles make six and five, not ten and one left over.
            parts = ceil(self.seats[pool].sum() / size)
            size = max(ceil(len(pool) / parts), self.settings.least_size, self.settings.least_sources)
        return self.best(centre, self._outwards(centre, set(pool.tolist())), size)

    def _outwards(self, row: int, pool: set[int]) -> Iterator[int]:
        """Each time the article that is most like all those before it."""
        pull: dict[int, float] = defaultdict(float)
        while True:
            pool.discard(row)
            start, end = self.graph.indptr[row : row + 2]
            others, likenesses = self.graph.indices[start:end].tolist(), self.graph.data[start:end].tolist()
            for other, likeness in zip(others, likenesses, strict=True):
                if other in pool:
                    pull[other] += likeness
            if not pull:
                return
            row = max(pull, key=pull.__getitem__)
            del pull[row]
            yield row


def _columns(matrix: csr_array, row: int) -> Ints:
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
