"""Near-duplicates: agency copy that was reprinted with small changes, or cut short."""

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from clusters.terms import TERM_SPACE, Ints, paired_products

_KEYS = 12
_SHARE_OF_SHORTER, _SHARE_OF_LONGER = 0.7, 0.35
# Two reports written to one template differ in little but their names.
_SHARE_OF_NAMES = 0.7
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9], np.uint64)


def phrases_of(words: Ints) -> Ints:
    """The sorted hashes of every three words in a row."""
    wide = words.astype(np.uint64)
    mixed = wide[:-2] * _MIXERS[0] + wide[1:-1] * _MIXERS[1] + wide[2:] * _MIXERS[2]
    ordered = np.sort(((mixed >> 32) % TERM_SPACE).astype(np.int32))
    return ordered[np.diff(ordered, prepend=-1) > 0]


def find_originals(phrases: csr_array, names: csr_array, preference: Ints) -> Ints:
    """For each row, the row that it is a copy of, or itself. Of a family, the first in `preference` is the original."""
    first, second = _candidates(phrases)
    shared = paired_products(phrases, first, second)
    lengths = np.diff(phrases.indptr)
    alike = (shared >= _SHARE_OF_SHORTER * np.minimum(lengths[first], lengths[second])) & (
        shared >= _SHARE_OF_LONGER * np.maximum(lengths[first], lengths[second])
    )
    first, second = first[alike], second[alike]
    named = np.diff(names.indptr)
    alike = paired_products(names, first, second) >= _SHARE_OF_NAMES * np.minimum(named[first], named[second])
    links = coo_array((np.ones(alike.sum()), (first[alike], second[alike])), shape=(len(lengths), len(lengths)))
    _, families = connected_components(links, directed=False)
    _, best = np.unique(families[preference], return_index=True)
    return preference[best][families]


def _candidates(phrases: csr_array) -> tuple[Ints, Ints]:
    """Copies almost surely share one of their lowest hashes.

    Rows with the same key are paired with the first and the previous one, so a stock phrase costs linear time.
    """
    places = phrases.indptr[:-1, None] + np.arange(_KEYS)
    present = places < phrases.indptr[1:, None]
    keys, rows = phrases.indices[places[present]], np.nonzero(present)[0]
    order = np.argsort(keys, kind="stable")
    keys, rows = keys[order], rows[order]
    later = np.flatnonzero(np.diff(keys, prepend=-1) == 0)
    earlier = np.concatenate([later - 1, np.searchsorted(keys, keys[later])])
    pairs = np.unique(rows[earlier] * phrases.shape[0] + np.tile(rows[later], 2))
    return np.divmod(pairs, phrases.shape[0])
