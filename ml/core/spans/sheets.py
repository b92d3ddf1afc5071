"""Questions as rows of features, one row for each candidate."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ml.core.spans.questions import ADVICE, Lesson, Question
from ml.core.spans.shapes import PATHS, WORD_FEATURES, Indices, Traits, shape_of
from ml.core.spans.syntax.analysis import Sentence

_DISTANCES = np.array([-16, -8, -4, -2, -1, 0, 1, 2, 3, 5, 9, 17])
_PAIR_SIZES = (ADVICE, PATHS, len(_DISTANCES) + 1, 16)
_PAIR_OFFSETS = np.cumsum([0, *_PAIR_SIZES[:-1]])
PAIR_FEATURES = sum(_PAIR_SIZES)
FEATURES = PAIR_FEATURES + WORD_FEATURES
_HASH_BITS, _MIXER = 15, np.uint64(0x9E3779B97F4A7C15)
_EVENTNESS = 2
HABITS = 2**_HASH_BITS + _EVENTNESS
# What the guidelines and the grammar make of a word, as against what a head picks up about it.
PRIOR_FEATURES = [*range(ADVICE), *range(FEATURES, FEATURES + _EVENTNESS)]


class Rows(NamedTuple):
    """Questions of one task. The columns of `cells` are the candidate, its pivot, its mark and its pair features."""

    cells: Indices
    sizes: Indices
    right: NDArray[np.bool_]

    @property
    def candidates(self) -> Indices:
        return self.cells[:, 0]

    @property
    def pivots(self) -> Indices:
        return self.cells[:, 1]

    @property
    def pairs(self) -> Indices:
        return self.cells[:, 3:]


class Page(NamedTuple):
    """A sentence with all that is asked about it, by task."""

    sentence: Sentence
    rows: dict[str, Rows]

    @classmethod
    def of(cls, sentence: Sentence, asked: Iterable[tuple[Question, Sequence[bool]]]) -> "Page":
        by_task = defaultdict(list)
        for question, right in asked:
            by_task[question.task].append((question, right))
        return cls(sentence, {task: _rows(sentence, *zip(*own, strict=True)) for task, own in by_task.items()})

    def length(self) -> int:
        return len(self.sentence.words)


def pages_of(lessons: Iterable[Lesson]) -> list[Page]:
    by_sentence = defaultdict(list)
    for (sentence, question), right in lessons:
        by_sentence[sentence].append((question, right))
    return [Page.of(sentence, asked) for sentence, asked in by_sentence.items()]


def _rows(sentence: Sentence, questions: Sequence[Question], right: Sequence[Sequence[bool]]) -> Rows:
    shape = shape_of(sentence)
    words, pivots, marks, advice = np.array(
        [
            (word, -1 if each.pivot is None else each.pivot, word in each.marks, advice)
            for each in questions
            for word, advice in enumerate(each.advice, each.first)
        ]
    ).T
    pivots = np.where(pivots < 0, shape.heads[words], pivots)
    distances = _DISTANCES.searchsorted(words - pivots, side="right")
    pairs = (advice, shape.paths[pivots, words], distances, shape.edges[pivots, words])
    cells = np.array([words, pivots, marks, *pairs], dtype=np.int64).T
    cells[:, 3:] += _PAIR_OFFSETS
    return Rows(cells, np.array([len(each.advice) for each in questions]), np.fromiter(chain(*right), dtype=bool))


class Sheet:
    """Pages joined, with their words numbered through."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self.sentences = [page.sentence for page in pages]
        shapes = [shape_of(sentence) for sentence in self.sentences]
        self.features = np.concatenate([shape.features for shape in shapes])
        self._traits = np.concatenate([shape.traits for shape in shapes])
        self._eventness = np.concatenate([shape.eventness for shape in shapes])
        starts = np.cumsum([0, *(page.length() for page in pages)])
        self.rows: dict[str, Rows] = {}
        for task in dict.fromkeys(task for page in pages for task in page.rows):
            numbers = [number for number, page in enumerate(pages) if task in page.rows]
            parts = [pages[number].rows[task] for number in numbers]
            rows = self.rows[task] = Rows(*map(np.concatenate, zip(*parts, strict=True)))
            rows.cells[:, :2] += starts[numbers].repeat([len(part.cells) for part in parts])[:, None]

    def is_noun(self, rows: Rows) -> NDArray[np.bool_]:
        return np.array(Traits(*self._traits[rows.candidates].T).is_noun, dtype=bool)

    def voters(self, rows: Rows) -> csr_array:
        """[rows, FEATURES + HABITS]: what the tree and the guidelines say, and then the words themselves."""
        word, pivot = (Traits(*self._traits[each].T) for each in (rows.candidates, rows.pivots))
        mark, advice, path, distance, _ = rows.cells.T[2:]
        combinations = np.array(
            [
                (word.lemma, word.is_noun),
                (word.lemma, word.relation * (1 - word.is_noun)),
                (word.short_ending, mark),
                (word.long_ending, mark),
                (word.place, word.place),
                (word.tag, advice),
                (word.tag + 32 * mark, distance),
                (word.form, path),
                (word.form, pivot.lemma),
                (word.preposition + word.kind, path),
                (mark, advice),
                (mark, pivot.is_noun),
            ],
            dtype=np.uint64,
        )
        slots = np.arange(len(combinations), dtype=np.uint64)[:, None]
        hashed = ((combinations[:, 0] * 64 + slots) * _MIXER + combinations[:, 1]) * _MIXER >> (64 - _HASH_BITS)
        columns = np.column_stack(
            [
                rows.pairs,
                PAIR_FEATURES + self.features[rows.candidates],
                FEATURES + _EVENTNESS + hashed.T.astype(np.int64),
                FEATURES + word.is_noun,
            ]
        )
        values = np.ones(columns.shape, dtype=np.float32)
        values[:, -1] = self._eventness[rows.candidates]
        starts = np.arange(len(columns) + 1) * columns.shape[1]
        return csr_array((values.ravel(), columns.ravel(), starts), shape=(len(columns), FEATURES + HABITS))
