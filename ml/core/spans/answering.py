"""The network that answers questions about words, and the head that is built on it."""

import copy
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple, Self, cast

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import dropout, relu
from torch.nn.utils.rnn import pad_sequence

from corpus.progress import Progress
from ml.core.documents import Document
from ml.core.heads import Head, TooLittleData
from ml.core.spans.optimising import epochs_for, like_sized, optimise, shuffled_batches
from ml.core.spans.questions import ADVICE, PAIR_FEATURES, WORD_FEATURES, Indices, Lesson, Question, Task, shape_of
from ml.core.spans.syntax.analysis import Sentence
from ml.core.spans.vectors import Projection

_SIZE, _HIDDEN = 96, 64
_TRUST = 3.0
_BATCH_WORDS = 384
_WORDS_TO_SEE = 200_000
_INERTIA = 0.5
_GAINS = (0, 0.125, 0.25, 0.5, 0.75, 1)
FEWEST_EXAMPLES = 10

Answer = NDArray[np.float32]
"""Probabilities, [candidates, classes]."""


class _Scorer(nn.Module):
    """A vote of the features, which learns a project's plain habits in a few steps, and a layer for the rest.

    The layer learns what the vote gets wrong. `gain` is how much of that held on the dev data.
    """

    gain: Tensor

    def __init__(self, task: Task) -> None:
        super().__init__()
        self.candidate = nn.Linear(_SIZE, _HIDDEN)
        self.pivot = nn.Linear(_SIZE, _HIDDEN, bias=False)
        self.pair = nn.Parameter(torch.randn(PAIR_FEATURES, _HIDDEN) * 0.1)
        self.output = nn.Parameter(torch.zeros(_HIDDEN, task.classes))
        self.votes = nn.Parameter(torch.zeros(PAIR_FEATURES + WORD_FEATURES, task.classes))
        self.register_buffer("gain", torch.ones(()))
        with torch.no_grad():
            for advice, answer in task.trusted.items():
                self.votes[advice, answer] = _TRUST * (2 if task.classes == 1 else 1)
            if task.classes > 1:
                self.votes[[each for each in range(ADVICE) if each not in task.trusted], 0] = _TRUST + 1

    def forward(self, words: Tensor, word_features: Tensor, rows: Tensor) -> tuple[Tensor, Tensor]:
        candidates, pivots, pairs = rows[:, 0], rows[:, 1], rows[:, 2:]
        hidden = self.candidate(words).index_select(0, candidates) + self.pivot(words).index_select(0, pivots)
        voters = torch.cat([pairs, word_features[candidates] + PAIR_FEATURES], 1)
        return _summed(self.votes, voters), (relu(hidden + _summed(self.pair, pairs)) @ self.output).float()


def _summed(table: Tensor, indices: Tensor) -> Tensor:
    return nn.functional.embedding_bag(indices, table, mode="sum")


class _Asked(NamedTuple):
    """One sentence's questions of one task, joined."""

    rows: Indices
    sizes: list[int]
    right: NDArray[np.bool_] | None = None


class _Page(NamedTuple):
    """A sentence with all that is asked about it."""

    vectors: Tensor
    features: Tensor
    asked: dict[str, _Asked]


def _length(page: _Page) -> int:
    return len(page.vectors)


def _page(questions: Sequence[Question], right: Sequence[NDArray[np.bool_]] = ()) -> _Page:
    asked = {}
    for task in dict.fromkeys(question.task for question in questions):
        own = [index for index, question in enumerate(questions) if question.task == task]
        rows = [questions[index].features() for index in own]
        answers = np.concatenate([right[index] for index in own]) if right else None
        asked[task] = _Asked(np.concatenate(rows), [len(each) for each in rows], answers)
    sentence = questions[0].sentence
    return _Page(sentence.vectors, torch.from_numpy(shape_of(sentence).words), asked)


class _Scores(NamedTuple):
    """Of all the candidates of one task, in the order of their pages."""

    task: str
    asked: list[_Asked]
    votes: Tensor
    correction: Tensor

    def log_odds(self, logits: Tensor) -> Tensor:
        if logits.shape[1] > 1:
            return logits.log_softmax(1)
        sizes = torch.tensor([size for each in self.asked for size in each.sizes])
        present = torch.arange(int(sizes.max())) < sizes[:, None]
        return torch.full(present.shape, -1e4).masked_scatter(present, logits).log_softmax(1)[present][:, None]

    def loss(self, *alternatives: Tensor) -> Tensor:
        """One sum for each of the logits given."""
        right = torch.from_numpy(np.concatenate([each.right for each in self.asked]))
        odds = torch.stack([self.log_odds(logits) for logits in alternatives])
        return -(odds.masked_fill(~right, -1e4).logsumexp(2) * right.any(1)).sum(1)


class AnsweringHead(Head):
    """A subclass names its tasks and turns annotation into lessons."""

    tasks: ClassVar[dict[str, Task]]
    examples_are: ClassVar[str]

    def __init__(self, width: int) -> None:
        super().__init__()
        self.settings = {"width": width}
        self.projection = Projection(width, _SIZE, 0.4)
        self.word = nn.Parameter(torch.randn(WORD_FEATURES, _SIZE) * 0.1)
        self.scorers = nn.ModuleDict({name: _Scorer(task) for name, task in self.tasks.items()})

    @classmethod
    @abstractmethod
    def lessons(cls, document: Document) -> Iterator[Lesson]: ...

    @classmethod
    @abstractmethod
    def count_examples(cls, document: Document) -> int: ...

    def _scores(self, pages: Sequence[_Page]) -> Iterator[_Scores]:
        features = pad_sequence([page.features for page in pages], batch_first=True)
        length, features = features.shape[1], features.flatten(0, 1)
        words = self.projection(pad_sequence([page.vectors for page in pages], batch_first=True)).flatten(0, 1)
        words = dropout(relu(words + _summed(self.word, features)), 0.2, self.training)
        for task, scorer in self.scorers.items():
            numbers = [number for number, page in enumerate(pages) if task in page.asked]
            if not (asked := [pages[number].asked[task] for number in numbers]):
                continue
            rows = np.concatenate([each.rows for each in asked])
            rows[:, :2] += np.repeat(numbers, [len(each.rows) for each in asked])[:, None] * length
            yield _Scores(task, asked, *scorer(words, features, torch.from_numpy(rows)))

    @torch.no_grad()
    def answer(self, questions: Sequence[Question]) -> list[Answer]:
        by_sentence: dict[Sentence, list[Question]] = defaultdict(list)
        for question in questions:
            by_sentence[question.sentence].append(question)
        answers: dict[Question, Answer] = {}
        for batch in like_sized(by_sentence, lambda sentence: len(sentence.words), room=_BATCH_WORDS):
            for scores in self._scores([_page(by_sentence[sentence]) for sentence in batch]):
                own = (each for sentence in batch for each in by_sentence[sentence] if each.task == scores.task)
                odds = scores.log_odds(scores.votes + self._scorer(scores.task).gain * scores.correction).exp()
                cuts = np.cumsum([size for each in scores.asked for size in each.sizes])[:-1]
                answers.update(zip(own, np.split(odds.numpy(), cuts), strict=True))
        return [answers[question] for question in questions]

    def _scorer(self, task: str) -> _Scorer:
        return cast(_Scorer, self.scorers[task])

    @classmethod
    def _pages(cls, documents: Sequence[Document], progress: Progress) -> list[_Page]:
        pages = []
        for number, document in enumerate(documents):
            progress(number / len(documents))
            by_sentence: dict[Sentence, list[Lesson]] = defaultdict(list)
            for lesson in cls.lessons(document):
                by_sentence[lesson.question.sentence].append(lesson)
            pages += [_page(*zip(*lessons, strict=True)) for lessons in by_sentence.values()]
        return pages

    @classmethod
    def fit(
        cls, train: Sequence[Document], dev: Sequence[Document], *, start: Self | None, seed: int, progress: Progress
    ) -> Self:
        require_examples(sum(map(cls.count_examples, train)), cls.layer, cls.examples_are)
        pages = cls._pages(train, lambda share: progress(0.3 * share))
        torch.manual_seed(seed)
        head = copy.deepcopy(start) if start else cls(pages[0].vectors.shape[1])
        if start is None:
            head.projection.calibrate(torch.cat([page.vectors for page in pages[:: len(pages) // 500 + 1]]))
        head._learn(pages, seed, lambda share: progress(0.3 + 0.65 * share))
        head._set_gains(cls._pages(dev, lambda share: progress(0.95 + 0.05 * share)))
        return head

    def _learn(self, pages: Sequence[_Page], seed: int, progress: Progress) -> None:
        words = sum(map(_length, pages))
        votes = [self._scorer(task).votes for task in self.tasks]
        before = [each.detach().clone() for each in votes]

        def loss(batch: Sequence[_Page]) -> Tensor:
            fit = [each.loss(each.votes, each.votes.detach() + each.correction) for each in self._scores(batch)]
            # A feature that the data barely has keeps the weight that it had.
            drift = [(now - then).square().sum() for now, then in zip(votes, before, strict=True)]
            return torch.cat(fit).sum() / _BATCH_WORDS + _INERTIA * torch.stack(drift).sum() / words

        epochs = epochs_for(words, _WORDS_TO_SEE)
        batches = shuffled_batches(pages, _length, room=_BATCH_WORDS, epochs=epochs, seed=seed)
        wide = self.projection.linear.weight
        rest = [each for each in self.parameters() if not any(each is other for other in (*votes, wide))]
        groups = [
            {"params": votes, "lr": 3e-2, "weight_decay": 0},
            {"params": [wide], "lr": 5e-4, "weight_decay": 1.0},
            {"params": rest, "lr": 2e-3, "weight_decay": 0.1},
        ]
        optimise(self, groups, batches, loss, progress)

    @torch.no_grad()
    def _set_gains(self, pages: Sequence[_Page]) -> None:
        losses: dict[str, Tensor] = defaultdict(lambda: torch.zeros(len(_GAINS)))
        for batch in like_sized(pages, _length, room=_BATCH_WORDS):
            for scores in self._scores(batch):
                losses[scores.task] += scores.loss(*(scores.votes + gain * scores.correction for gain in _GAINS))
        for task, loss in losses.items():
            self._scorer(task).gain.fill_(_GAINS[int(loss.argmin())])


def require_examples(count: int, layer: str, what: str) -> None:
    if count < FEWEST_EXAMPLES:
        raise TooLittleData(f"{layer} has {count} {what} to learn from, and needs {FEWEST_EXAMPLES - count} more")
