"""All that the builder needs to know about an archive, worked out once and kept in one file."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import IO

import numpy as np
from scipy.sparse import csr_array, vstack

from clusters.copies import find_originals, phrases_of
from clusters.neighbours import ROWS_AT_ONCE, find_neighbours, telling_terms
from clusters.terms import (
    Article,
    Floats,
    Ints,
    Rarity,
    compact,
    counted_terms,
    day_number,
    hashed,
    is_name_term,
    paired_products,
    row_numbers,
    stacked,
    words_of,
)
from corpus.progress import Progress, no_progress

NO_SOURCE = -1
_ARRAYS = ("keys", "days", "sources", "originals", "shared_names")
_MATRICES = ("names", "neighbours")


@dataclass(frozen=True)
class Index:
    """Articles are rows, in the order of their `keys`. `shared_names` runs parallel to `neighbours.data`."""

    keys: Ints
    days: Floats
    sources: Ints
    originals: Ints
    names: csr_array
    neighbours: csr_array
    shared_names: Ints
    rarity: Rarity
    name_model: str = ""

    def rows(self, keys: Iterable[int]) -> Ints:
        """Leaves out the keys that came after the index was made."""
        return np.flatnonzero(np.isin(self.keys, np.fromiter(keys, np.int64)))

    def save(self, file: IO[bytes]) -> None:
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        for name in _MATRICES:
            arrays |= {f"{name}_{part}": getattr(getattr(self, name), part) for part in ("data", "indices", "indptr")}
            arrays[f"{name}_shape"] = getattr(self, name).shape
        np.savez(
            file, name_model=self.name_model, terms=self.rarity.terms, occurrences=self.rarity.occurrences, **arrays
        )

    @classmethod
    def load(cls, file: IO[bytes]) -> "Index":
        with np.load(file) as saved:
            parts = {name: saved[name] for name in _ARRAYS}
            for name in _MATRICES:
                stored = tuple(saved[f"{name}_{part}"] for part in ("data", "indices", "indptr"))
                parts[name] = csr_array(stored, tuple(saved[f"{name}_shape"]))
            rarity = Rarity(saved["terms"], saved["occurrences"], len(parts["keys"]))
            return cls(rarity=rarity, name_model=str(saved["name_model"]), **parts)


def build_index(articles: Iterable[Article], progress: Progress = no_progress) -> Index:
    """Takes at least one article, by rising key, and holds on to no text. `progress` starts once all are read."""
    keys, days, sources, standing = [], [], [], []
    terms, counts, phrases, whole_names, name_parts = [], [], [], [], []
    source_numbers: dict[str | None, int] = {None: NO_SOURCE, "": NO_SOURCE}
    for article in articles:
        words = hashed(words_of(article.text))
        own_terms, own_counts = counted_terms(words, article.names)
        keys.append(article.key)
        days.append(day_number(article.published))
        sources.append(source_numbers.setdefault(article.source, len(source_numbers)))
        standing.append(article.standing)
        terms.append(own_terms)
        counts.append(own_counts)
        phrases.append(phrases_of(words))
        whole_names.append(np.unique(hashed({name.lower() for name in article.names})))
        name_parts.append(own_terms[is_name_term(own_terms)])
    dates = np.array(days, np.float32)
    names, parts = stacked(whole_names), stacked(name_parts)
    preference = np.lexsort((-np.array(list(map(len, phrases))), dates, -np.array(standing)))
    originals = find_originals(stacked(phrases), parts, preference)
    del phrases
    vectors = stacked(terms, counts)
    del terms, counts
    rarity = Rarity.of(vectors)
    telling = _weigh(vectors, rarity, lambda: progress(0))
    neighbours = find_neighbours(vectors, telling, dates, originals == np.arange(len(keys)), progress)
    pairs = row_numbers(neighbours), neighbours.indices
    # "Rutte" in one article and "Mark Rutte" in another are no whole name in common, yet they count as one.
    shared = np.maximum(paired_products(names, *pairs), paired_products(parts, *pairs) > 0).astype(np.int16)
    return Index(np.array(keys), dates, np.array(sources), originals, compact(names), neighbours, shared, rarity)


def _weigh(counts: csr_array, rarity: Rarity, alive: Callable[[], None]) -> csr_array:
    """Turns counts into vectors in place, to spare memory, and gives their telling terms."""
    telling = []
    for start in range(0, counts.shape[0], ROWS_AT_ONCE):
        alive()
        vectors = rarity.vectors(counts[start : start + ROWS_AT_ONCE])
        offset = counts.indptr[start]
        counts.data[offset : offset + vectors.nnz] = vectors.data
        telling.append(telling_terms(vectors, rarity))
    return vstack(telling, format="csr")
