"""Every span decision as a question about the words of one sentence, with what the tree and the guidelines say."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ml.core.spans.syntax.analysis import Sentence
from ml.core.spans.syntax.tree import KINDS, RELATIONS, TAGS, Word

Indices = NDArray[np.int64]

ADVICE = 32
_TAG = {tag: index for index, tag in enumerate(TAGS)}
_RELATION = {relation: index for index, relation in enumerate(RELATIONS)}
_DISTANCES = np.array([-16, -8, -4, -2, -1, 0, 1, 2, 3, 5, 9, 17])
_WORD_SIZES = (*[len(TAGS) + 1] * 4, len(RELATIONS), len(KINDS), 4, 8)
_PAIR_SIZES = (ADVICE, 4 * len(RELATIONS) + 2, len(_DISTANCES) + 1, 16)
WORD_FEATURES, PAIR_FEATURES = sum(_WORD_SIZES), sum(_PAIR_SIZES)


class Task(NamedTuple):
    """With one class, a task picks one of the candidates. With more, it gives each a class, of which 0 is "none".

    An untrained head gives the class that `trusted` has for a candidate's advice: it starts as the guidelines.
    """

    classes: int
    trusted: dict[int, int]


@dataclass(frozen=True, eq=False)
class Question:
    """`advice` is a number under ADVICE for each candidate. Without a pivot, each is seen beside its own head."""

    task: str
    sentence: Sentence
    pivot: Word | None
    candidates: Sequence[Word]
    advice: Sequence[int]

    def features(self) -> Indices:
        """For each candidate: its index, its pivot's, and then its pair features."""
        shape = shape_of(self.sentence)
        words = np.array([word.index for word in self.candidates])
        pivots = shape.heads[words] if self.pivot is None else np.full_like(words, self.pivot.index)
        edges = (
            (shape.firsts[pivots] == words)
            + 2 * (shape.lasts[pivots] == words)
            + 4 * (shape.firsts[shape.below[pivots, words]] == words)
            + 8 * (shape.lasts[shape.below[pivots, words]] == words)
        )
        distances = np.searchsorted(_DISTANCES, words - pivots, side="right")
        pairs = np.stack([self.advice, shape.paths[pivots, words], distances, edges], 1) + _offsets(_PAIR_SIZES)
        return np.column_stack([words, pivots, pairs])


class Lesson(NamedTuple):
    """`right` is [candidates, classes]. Where a label was left unset, several classes are right."""

    question: Question
    right: NDArray[np.bool_]

    @classmethod
    def of_choice(cls, question: Question, chosen: Word) -> "Lesson":
        return cls(question, np.array([[word is chosen] for word in question.candidates]))

    @classmethod
    def of_selection(cls, question: Question, selected: Collection[Word]) -> "Lesson":
        return cls(question, np.array([[word not in selected, word in selected] for word in question.candidates]))


class Shape(NamedTuple):
    """`below[a, b]` is the dependent of a under which b hangs, or else b. `paths[a, b]` says how b relates to a."""

    words: Indices
    heads: Indices
    firsts: Indices
    lasts: Indices
    below: Indices
    paths: Indices


@lru_cache(maxsize=512)
def shape_of(sentence: Sentence) -> Shape:
    words, count = sentence.words, len(RELATIONS)
    places = np.arange(len(words))
    heads = np.array([(word.head or word).index for word in words])
    relations = np.array([_RELATION[word.relation] for word in words])
    firsts, lasts, below = places.copy(), places.copy(), np.tile(places, (len(words), 1))
    paths = np.where(heads == heads[:, None], 2 + relations, 0)
    paths[places, heads] = 2 + count + relations
    for word in words:
        child = word
        for above in word.ancestors():
            below[above.index, word.index] = child.index
            paths[above.index, word.index] = 2 + (2 if child is word else 3) * count + relations[child.index]
            if word.tag != "PUNCT":
                firsts[above.index] = min(firsts[above.index], word.index)
                lasts[above.index] = max(lasts[above.index], word.index)
            child = above
    paths[places, places] = 1
    return Shape(_word_features(sentence, heads, relations), heads, firsts, lasts, below, paths)


def _word_features(sentence: Sentence, heads: Indices, relations: Indices) -> Indices:
    words = sentence.words
    tags = np.array([len(TAGS), *(_TAG[word.tag] for word in words), len(TAGS)])
    kinds = np.array([KINDS.index(word.kind) if word.tag in ("NOUN", "PROPN") else 0 for word in words])
    flags = [word.quoted + 2 * bool(word.dependents("cop")) + 4 * bool(word.dependents("case")) for word in words]
    place = np.full(len(words), min(sentence.number, 3))
    columns = [tags[1:-1], tags[:-2], tags[2:], tags[1:-1][heads], relations, kinds, place, np.array(flags)]
    return np.stack(columns, 1) + _offsets(_WORD_SIZES)


@lru_cache
def _offsets(sizes: tuple[int, ...]) -> Indices:
    return np.cumsum([0, *sizes[:-1]])
