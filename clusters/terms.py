"""An article as weighted terms: its words, and once more the words of its names.

A term is the hash of a word, so an archive needs no vocabulary in memory, and a few articles can be weighed later with
nothing but the archive's `Rarity`.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from corpus.names.words import FUNCTION_WORDS

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Mask = NDArray[np.bool_]

TERM_SPACE = 2**31 - 1
_NAME_BIT = 2**30
_WORD = re.compile(r"\w+")
_NAME_WEIGHT = 2
# News tells what happened first: the opening word counts three times, the fortieth twice.
_LEAD_WEIGHT, _LEAD_WORDS = 2, 40
# Without it, a name that runs through all of a small project would weigh nothing.
_UNSEEN_ARTICLES = 8
# A word that no other article has is mostly style, and Dutch compounds make many. Such a name points to another story.
_LONE_WORD, _LONE_NAME = 0.35, 1.4
_PAIRS_AT_ONCE = 4000


@dataclass(frozen=True, slots=True)
class Article:
    """`names` has one entry per mention, in its full form. Of copies, the highest in `standing` is the original."""

    key: int
    text: str
    names: Sequence[str]
    published: date | None = None
    source: str | None = None
    standing: int = 0


def words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text).lower().replace("\u00ad", ""))


def hashed(words: Iterable[str]) -> Ints:
    return (np.fromiter(map(crc32, map(str.encode, words)), np.uint32) % _NAME_BIT).astype(np.int32)


def name_terms(names: Iterable[str]) -> Ints:
    return hashed(word for word in words_of(" ".join(names)) if word not in FUNCTION_WORDS) | _NAME_BIT


def is_name_term(terms: Ints) -> Mask:
    return terms >= _NAME_BIT


def counted_terms(words: Ints, names: Iterable[str]) -> tuple[Ints, Floats]:
    """The distinct terms in order, and the damped count of each."""
    named = name_terms(names)
    weights = 1 + _LEAD_WEIGHT / (1 + np.arange(len(words)) / _LEAD_WORDS)
    terms, places = np.unique(np.concatenate([words, named]), return_inverse=True)
    counts = np.bincount(places, np.concatenate([weights, np.full(len(named), _NAME_WEIGHT)]))
    return terms, np.log1p(counts).astype(np.float32)


def stacked(columns: Sequence[Ints], values: Sequence[Floats] | None = None) -> csr_array:
    """One row for each array of sorted, distinct terms. Without values, each term counts one."""
    ends = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    data = np.ones(ends[-1], np.int8) if values is None else np.concatenate(values)
    return csr_array((data, np.concatenate(columns), ends), shape=(len(columns), TERM_SPACE))


def compact(rows: csr_array) -> csr_array:
    """Without its empty columns, so that it can be turned into an inverted index."""
    used, columns = np.unique(rows.indices, return_inverse=True)
    return csr_array((rows.data, columns.astype(np.int32), rows.indptr), (rows.shape[0], len(used)))


def paired_products(rows: csr_array, first: Ints, second: Ints) -> Floats:
    """The dot product of each pair of rows."""
    products = np.zeros(len(first), np.float32)
    for start in range(0, len(first), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        products[part] = row_sums(rows[first[part]].multiply(rows[second[part]]))
    return products


def row_sums(rows: csr_array) -> Floats:
    return np.bincount(row_numbers(rows), rows.data, rows.shape[0]).astype(float)


def row_numbers(rows: csr_array) -> Ints:
    """The row of each stored value."""
    return np.repeat(np.arange(rows.shape[0], dtype=np.int32), np.diff(rows.indptr))


@dataclass(frozen=True)
class Rarity:
    """In how many of an archive's `articles` each of its `terms` occurs."""

    terms: Ints
    occurrences: Ints
    articles: int

    @classmethod
    def of(cls, counts: csr_array) -> "Rarity":
        terms, occurrences = np.unique(counts.indices, return_counts=True)
        return cls(terms, occurrences.astype(np.int32), counts.shape[0])

    def weights(self, terms: Ints) -> Floats:
        """A term that the archive lacks weighs as if it occurred once."""
        occurrences = np.ones(len(terms), np.float32)
        places = np.searchsorted(self.terms, terms)
        known = np.flatnonzero(places < len(self.terms))
        known = known[self.terms[places[known]] == terms[known]]
        occurrences[known] = self.occurrences[places[known]]
        lone = np.where(is_name_term(terms), _LONE_NAME, _LONE_WORD)
        weights = np.log((self.articles + _UNSEEN_ARTICLES) / occurrences) * np.where(occurrences == 1, lone, 1)
        return weights.astype(np.float32)

    def vectors(self, counts: csr_array) -> csr_array:
        """Rows of length one, whose dot product is the likeness of two articles."""
        terms, places = np.unique(counts.indices, return_inverse=True)
        vectors = csr_array((counts.data * self.weights(terms)[places], counts.indices, counts.indptr), counts.shape)
        lengths = np.sqrt(row_sums(vectors.power(2)))
        vectors.data /= np.maximum(lengths, 1e-9).astype(np.float32)[row_numbers(vectors)]
        return vectors


def nearness(days_apart: Floats) -> Floats:
    """What time does to likeness: a little more within a week, less after a month, nothing where a date is missing."""
    return np.nan_to_num(0.7 + 0.45 / (1 + np.abs(days_apart) / 14), nan=1)


def day_number(published: date | None) -> float:
    return published.toordinal() if published else np.nan
