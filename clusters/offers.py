"""Articles outside a cluster that may belong in it."""

import numpy as np
from scipy.sparse import csr_array

from clusters.index import Index
from clusters.stories import LEAST_LIKENESS, bars
from clusters.terms import Ints, Mask, row_numbers

# An article's neighbours cannot cover a large cluster, so this many of its members speak for it.
_QUORUM = 10


def nearest_outsiders(index: Index, members: Ints) -> Ints:
    """The members' neighbours, the most alike first."""
    near = index.neighbours[members]
    rows, places = np.unique(near.indices, return_inverse=True)
    ranked = rows[np.argsort(-np.bincount(places, near.data), kind="stable")]
    return ranked[~np.isin(ranked, members)]


def find_offers(index: Index, members: Ints, clusters: Ints, free: Mask) -> list[tuple[int, int]]:
    """Pairs of a free row and the cluster that it fits best, by the bar that the builder uses.

    `members` are the rows of the originals that are in a cluster, and `clusters` says for each in which.
    """
    if not len(members):
        return []
    ids, columns = np.unique(clusters, return_inverse=True)
    sizes = np.bincount(columns)
    belongs = csr_array((np.ones(len(members)), (members, columns)), (len(free), len(ids)))
    summed = index.neighbours @ belongs
    rows, found = row_numbers(summed), summed.indices
    likeness = summed.data / np.minimum(sizes[found], _QUORUM)
    bar = bars(index.neighbours)
    needed = (np.bincount(columns, bar[members])[found] + bar[rows]) / (sizes[found] + 1)
    fitting = np.flatnonzero(free[rows] & (likeness >= np.maximum(needed, LEAST_LIKENESS)))
    best_last = fitting[np.argsort(likeness[fitting], kind="stable")]
    return list(dict(zip(rows[best_last].tolist(), ids[found[best_last]].tolist(), strict=True)).items())
