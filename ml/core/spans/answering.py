"""The network that answers questions about words, and the head that is built on it."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple, Self, cast
from weakref import WeakKeyDictionary

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import relu

from corpus.progress import Progress, part_of
from ml.core.documents import Document
from ml.core.heads import Head, TooLittleData
from ml.core.spans.optimising import epochs_for, like_sized, optimise, shuffled_batches
from ml.core.spans.questions import ADVICE, Asking, Lesson, Question, Task
from ml.core.spans.shapes import WORD_FEATURES, Indices, Numbers
from ml.core.spans.sheets import FEATURES, HABITS, PAIR_FEATURES, Page, Rows, Sheet, pages_of
from ml.core.spans.syntax.analysis import Sentence
from ml.core.spans.vectors import Projection
from ml.core.spans.voting import fitted_votes, probabilities, surprise

_SIZE, _HIDDEN = 96, 64
_TRUST = 3.0
_BATCH_WORDS, _WORDS_AT_ONCE = 384, 4096
_WORDS_TO_SEE = 100_000
_GAINS = (0, 0.125, 0.25, 0.5, 0.75, 1)
FEWEST_EXAMPLES = 10


class _Scorer(nn.Module):
    """A vote of the features, and a layer that learns what the vote gets wrong. `gain` is how much of that held on dev.

    `votes` are those of the tree and the guidelines, and `habits` those of the words themselves.
    """

    votes: Tensor
    habits: Tensor
    gain: Tensor

    def __init__(self, task: Task, *, habits: bool) -> None:
        super().__init__()
        self.candidate = nn.Linear(_SIZE, _HIDDEN)
        self.pivot = nn.Linear(_SIZE, _HIDDEN, bias=False)
        self.pair = nn.Parameter(torch.randn(PAIR_FEATURES, _HIDDEN) * 0.1)
        self.output = nn.Parameter(torch.zeros(_HIDDEN, task.classes))
        self.register_buffer("votes", torch.zeros(FEATURES, task.classes))
        self.register_buffer("habits", torch.zeros(HABITS, task.classes), persistent=habits)
        self.register_buffer("gain", torch.ones(()))
        for advice, answer in task.trusted.items():
            self.votes[advice, answer] = _TRUST * (2 if task.classes == 1 else 1)
        if task.classes > 1:
            self.votes[[each for each in range(ADVICE) if each not in task.trusted], 0] = _TRUST + 1

    @property
    def table(self) -> Numbers:
        return np.concatenate([self.votes.numpy(), self.habits.numpy()])

    @table.setter
    def table(self, table: Numbers) -> None:
        self.votes, self.habits = (part.clone() for part in torch.from_numpy(table).split([FEATURES, HABITS]))

    def forward(self, words: Tensor, rows: Rows) -> Tensor:
        candidates, pivots = torch.from_numpy(rows.candidates), torch.from_numpy(rows.pivots)
        hidden = self.candidate(words).index_select(0, candidates) + self.pivot(words).index_select(0, pivots)
        return relu(hidden + _summed(self.pair, rows.pairs)) @ self.output


def _summed(table: Tensor, indices: Indices) -> Tensor:
    """As a product, whose gradient costs a fraction of `embedding_bag`'s."""
    return torch.zeros(len(indices), len(table)).scatter_(1, torch.from_numpy(indices), 1) @ table


class _Scores(NamedTuple):
    """Of all the candidates of one task, in the order of their pages."""

    task: str
    rows: Rows
    votes: Numbers
    correction: Tensor

    def logits(self, gain: float) -> Numbers:
        return self.votes + gain * self.correction.detach().numpy()


class AnsweringHead(Head):
    """A subclass names its tasks and turns annotation into lessons. Heads from version 0.1.0 have no `habits`."""

    tasks: ClassVar[dict[str, Task]]
    examples_are: ClassVar[str]

    def __init__(self, width: int, habits: bool = False) -> None:
        super().__init__()
        self.settings = {"width": width, "habits": habits}
        self.projection = Projection(width, _SIZE, 0.4)
        self.word = nn.Parameter(torch.randn(WORD_FEATURES, _SIZE) * 0.1)
        self.scorers = nn.ModuleDict({name: _Scorer(task, habits=habits) for name, task in self.tasks.items()})
        # An edit changes few of a document's questions.
        self._answered: WeakKeyDictionary[Sentence, dict[Question, Numbers]] = WeakKeyDictionary()

    @classmethod
    @abstractmethod
    def lessons(cls, document: Document) -> Iterator[Lesson]: ...

    @classmethod
    @abstractmethod
    def count_examples(cls, document: Document) -> int: ...

    def _scorer(self, task: str) -> _Scorer:
        return cast(_Scorer, self.scorers[task])

    def _scores(self, pages: Sequence[Page]) -> Iterator[_Scores]:
        sheet = Sheet(pages)
        words = self.projection(torch.cat([sentence.vectors for sentence in sheet.sentences]))
        words = relu(words + _summed(self.word, sheet.features))
        for task, rows in sheet.rows.items():
            scorer = self._scorer(task)
            yield _Scores(task, rows, sheet.voters(rows) @ scorer.table, scorer(words, rows))

    @torch.no_grad()
    def answer(self, askings: Sequence[Asking]) -> list[Numbers]:
        """Probabilities, [candidates, classes] for each."""
        new: dict[Sentence, list[Question]] = defaultdict(list)
        for sentence, question in askings:
            if question not in self._answered.setdefault(sentence, {}):
                new[sentence].append(question)
        pages = (Page.of(sentence, ((each, ()) for each in questions)) for sentence, questions in new.items())
        for batch in like_sized(pages, Page.length, room=_WORDS_AT_ONCE):
            for scores in self._scores(batch):
                shares = probabilities(scores.logits(float(self._scorer(scores.task).gain)), scores.rows)
                own = ((sentence, each) for sentence, _ in batch for each in new[sentence] if each.task == scores.task)
                answers = np.split(shares, scores.rows.sizes.cumsum()[:-1])
                for (sentence, question), answer in zip(own, answers, strict=True):
                    self._answered[sentence][question] = answer
        return [self._answered[sentence][question] for sentence, question in askings]

    @classmethod
    def _pages(cls, documents: Sequence[Document], progress: Progress) -> list[Page]:
        pages = []
        for number, document in enumerate(documents):
            progress(number / len(documents))
            pages += pages_of(cls.lessons(document))
        return pages

    @classmethod
    def fit(
        cls, train: Sequence[Document], dev: Sequence[Document], *, start: Self | None, seed: int, progress: Progress
    ) -> Self:
        require_examples(sum(map(cls.count_examples, train)), cls.layer, cls.examples_are)
        pages = cls._pages(train, part_of(progress, 0, 0.25))
        torch.manual_seed(seed)
        head = cls(pages[0].sentence.vectors.shape[1], habits=True)
        if start:
            head.load_state_dict(head.state_dict() | start.state_dict())
        else:
            head.projection.calibrate(torch.cat([page.sentence.vectors for page in pages[:: len(pages) // 500 + 1]]))
        sheet, dev_pages = Sheet(pages), cls._pages(dev, part_of(progress, 0.25, 0.05))
        for number, task in enumerate(sheet.rows):
            progress(0.3 + 0.3 * number / len(sheet.rows))
            head._learn_votes(task, sheet, dev_pages)
        head._learn_corrections(pages, seed, part_of(progress, 0.6, 0.4))
        head._set_gains(dev_pages)
        return head

    def _learn_votes(self, task: str, train: Sheet, dev: Sequence[Page]) -> None:
        scorer, rows = self._scorer(task), train.rows[task]
        scorer.table = fitted_votes(scorer.table, train.voters(rows), rows)

    def _learn_corrections(self, pages: Sequence[Page], seed: int, progress: Progress) -> None:
        def loss(batch: Sequence[Page]) -> Tensor:
            """Not the loss itself, but something with its gradient."""
            slopes = [(each.correction, surprise(each.logits(1), each.rows)[1]) for each in self._scores(batch)]
            return torch.stack([(own * torch.from_numpy(slope)).sum() for own, slope in slopes]).sum() / _BATCH_WORDS

        epochs = epochs_for(sum(map(Page.length, pages)), _WORDS_TO_SEE)
        batches = shuffled_batches(pages, Page.length, room=_BATCH_WORDS, epochs=epochs, seed=seed)
        wide = self.projection.linear.weight
        groups = [
            {"params": [wide], "lr": 5e-4, "weight_decay": 1.0},
            {"params": [each for each in self.parameters() if each is not wide], "lr": 2e-3, "weight_decay": 0.1},
        ]
        optimise(self, groups, batches, loss, progress)

    @torch.no_grad()
    def _set_gains(self, pages: Sequence[Page]) -> None:
        losses: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(_GAINS)))
        for batch in like_sized(pages, Page.length, room=_WORDS_AT_ONCE):
            for scores in self._scores(batch):
                losses[scores.task] += [surprise(scores.logits(gain), scores.rows)[0] for gain in _GAINS]
        for task, loss in losses.items():
            self._scorer(task).gain.fill_(_GAINS[int(loss.argmin())])


def require_examples(count: int, layer: str, what: str) -> None:
    if count < FEWEST_EXAMPLES:
        raise TooLittleData(f"{layer} has {count} {what} to learn from, and needs {FEWEST_EXAMPLES - count} more")
