"""Where one story ends and the next begins: average linkage on the graph of neighbours.

Two groups join when they are nearly as alike as their articles are to their own nearest neighbours. That bar rises and
falls with the material: it parts two shootings that share a vocabulary, and holds a loosely told story together.
"""

import numpy as np
from scipy.sparse import coo_array, csr_array, triu

from clusters.neighbours import NEIGHBOURS, heaviest
from clusters.terms import Floats, Ints, row_numbers, row_sums

# Below it, articles share a subject at most.
LEAST_LIKENESS = 0.095
_COHESION = 0.48
_NEAREST = 5
# Groups that can stand alone lose little by staying apart, so their bar is up to this much higher.
_ESTABLISHED = 0.25
# Likeness to the rest of the story, summed: two articles must be much alike, while ten vouch for each other.
_LEAST_SUPPORT = 0.28
# A pair that is not in the graph is less alike than either's farthest neighbour. We take it to be this share of that.
_UNSEEN_SHARE = 0.5


def bars(neighbours: csr_array) -> Floats:
    """For each article, the likeness that a group must reach to be of its story."""
    return _COHESION * row_sums(heaviest(neighbours, _NEAREST)) / _NEAREST


def find_stories(graph: csr_array, neighbours: csr_array, size: int) -> Ints:
    """A story number for each article. `graph` is the symmetric part of `neighbours` that the settings allow."""
    count = graph.shape[0]
    stories = np.arange(count)
    sizes, inner = np.ones(count), np.zeros(count)
    bar, unseen = bars(neighbours), _UNSEEN_SHARE * _farthest(neighbours)
    # Between two groups, the real part sums the likeness and the imaginary part counts the pairs in that sum.
    edges = triu(graph, format="coo").astype(np.complex128)
    edges.data += 1j
    while True:
        first, second = edges.coords
        pairs = sizes[first] * sizes[second]
        guess = np.minimum(unseen[first] / sizes[first], unseen[second] / sizes[second])
        likeness = (edges.data.real + (pairs - edges.data.imag) * guess) / pairs
        smaller = np.minimum(sizes[first], sizes[second])
        strictness = 1 + _ESTABLISHED * (1 - 1 / smaller)
        needed = np.maximum(strictness * (bar[first] + bar[second]) / (sizes[first] + sizes[second]), LEAST_LIKENESS)
        # Two groups that can each fill a cluster gain nothing by joining.
        allowed = np.flatnonzero((likeness >= needed) & (smaller < size))
        if not len(allowed):
            break
        joined = _mutual_best(allowed[np.argsort(-likeness[allowed], kind="stable")], first, second, count)
        target = np.arange(count)
        target[second[joined]] = first[joined]
        inner[first[joined]] += edges.data.real[joined]
        sizes, inner, bar, unseen = (
            np.bincount(target, part, count).astype(float) for part in (sizes, inner, bar, unseen)
        )
        stories = target[stories]
        edges = _contracted(edges, target)
    supported = 2 * inner[stories] / sizes[stories] >= _LEAST_SUPPORT
    return np.where(supported, stories, np.arange(count))


def _farthest(neighbours: csr_array) -> Floats:
    farthest = np.where(np.diff(neighbours.indptr) == NEIGHBOURS, np.inf, 0).astype(neighbours.dtype)
    np.minimum.at(farthest, row_numbers(neighbours), neighbours.data)
    return farthest


def _mutual_best(ranked: Ints, first: Ints, second: Ints, count: int) -> Ints:
    """Those of the edges, best first, that are the best of both their ends."""
    ranks = np.arange(len(ranked))
    best = np.full(count, len(ranked))
    np.minimum.at(best, first[ranked], ranks)
    np.minimum.at(best, second[ranked], ranks)
    return ranked[(best[first[ranked]] == ranks) & (best[second[ranked]] == ranks)]


def _contracted(edges: coo_array, target: Ints) -> coo_array:
    first, second = target[edges.row], target[edges.col]
    apart = first != second
    ends = np.minimum(first, second)[apart], np.maximum(first, second)[apart]
    return csr_array((edges.data[apart], ends), edges.shape).tocoo()
