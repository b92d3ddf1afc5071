"""Each article's most alike others, found through an inverted index of telling terms."""

import numpy as np
from scipy.sparse import csr_array

from clusters.terms import Floats, Ints, Mask, Rarity, nearness, paired_products, row_numbers
from corpus.progress import Progress

NEIGHBOURS = 30
_TELLING_TERMS = 32
# A term leads only to the articles in which it weighs most, which bounds the work per article in any archive.
_POSTINGS = 150
ROWS_AT_ONCE = 2000


def heaviest(rows: csr_array, count: int) -> csr_array:
    """Keeps the `count` greatest values of each row."""
    keep = np.ones(rows.nnz, bool)
    for row in np.flatnonzero(np.diff(rows.indptr) > count):
        start, end = rows.indptr[row : row + 2]
        keep[start + np.argpartition(rows.data[start:end], -count)[:-count]] = False
    ends = np.concatenate([[0], np.cumsum(np.minimum(np.diff(rows.indptr), count))]).astype(np.int32)
    return csr_array((rows.data[keep], rows.indices[keep], ends), rows.shape)


def telling_terms(vectors: csr_array, rarity: Rarity) -> csr_array:
    """Each row's heaviest terms among those that another article has too, numbered as in `rarity`."""
    terms, places = np.unique(vectors.indices, return_inverse=True)
    columns = np.searchsorted(rarity.terms, terms).astype(np.int32)[places]
    weights = vectors.data * (rarity.occurrences[columns] > 1)
    shape = (vectors.shape[0], len(rarity.terms))
    return heaviest(csr_array((weights, columns, vectors.indptr), shape), _TELLING_TERMS)


def find_neighbours(
    vectors: csr_array, telling: csr_array, days: Floats, is_original: Mask, progress: Progress
) -> csr_array:
    """Row by row, the likeness to the nearest originals. Copies would crowd out the rest."""
    count = vectors.shape[0]
    findable = telling.multiply(is_original[:, None]).T.tocsr()
    findable.eliminate_zeros()
    postings = heaviest(findable, _POSTINGS)
    firsts: list[Ints] = []
    seconds: list[Ints] = []
    likeness: list[Floats] = []
    for start in range(0, count, ROWS_AT_ONCE):
        rough = telling[start : start + ROWS_AT_ONCE] @ postings
        rows = row_numbers(rough) + start
        rough.data *= nearness(days[rows] - days[rough.indices]) * (rows != rough.indices)
        rough.eliminate_zeros()
        nearest = heaviest(rough, NEIGHBOURS)
        first, second = row_numbers(nearest) + start, nearest.indices
        firsts.append(first)
        seconds.append(second)
        likeness.append(paired_products(vectors, first, second) * nearness(days[first] - days[second]))
        progress(start / count)
    return csr_array((np.concatenate(likeness), (np.concatenate(firsts), np.concatenate(seconds))), (count, count))
