"""Finding the words that carry events. The extent head and the action head each do so, by their own lights."""

from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np
from scipy.special import expit, logit

from corpus.progress import Progress
from corpus.record import Event
from ml.core.documents import Document
from ml.core.spans.answering import AnsweringHead
from ml.core.spans.guidelines.extents import EVENTS, verdicts
from ml.core.spans.locating import Place, anchor_of
from ml.core.spans.questions import Asking, Lesson, Question, Task
from ml.core.spans.syntax.analysis import Sentence, analyse, once_per_sentence

ANCHOR_TASK = {"anchor": Task(2, {int(verdict): 1 for verdict in EVENTS})}
# Annotators differ most on which nouns are events. The dev data may tilt that, but not overrule the training data.
_LEANINGS = np.linspace(-1.25, 1.25, 11)
_DOUBT = 8

verdicts_of = once_per_sentence(verdicts)


def _asking(sentence: Sentence) -> Asking:
    return Asking(sentence, Question("anchor", None, 0, tuple(verdicts_of(sentence))))


def anchor_lessons(events: Sequence[Event], sentences: Sequence[Sentence]) -> Iterator[Lesson]:
    anchors = {place.word for event in events if (place := anchor_of(event, sentences))}
    return (Lesson.of_selection(_asking(sentence), anchors) for sentence in sentences)


class AnchoringHead(AnsweringHead):
    """`noun_leaning` is added to the log odds that a noun carries an event."""

    def __init__(self, width: int, habits: bool = False, noun_leaning: float = 0) -> None:
        super().__init__(width, habits)
        self.settings["noun_leaning"] = noun_leaning

    def find_anchors(self, sentences: Sequence[Sentence], threshold: float) -> dict[Place, float]:
        found: dict[Place, float] = {}
        for sentence, answer in zip(sentences, self.answer([_asking(each) for each in sentences]), strict=True):
            leaning = self.settings["noun_leaning"] * np.array([word.is_noun for word in sentence.words])
            scores = zip(sentence.words, expit(logit(answer[:, 1]) + leaning).tolist(), strict=True)
            found |= {Place(sentence, word): score for word, score in scores if score >= threshold}
        return found

    @classmethod
    def fit(
        cls, train: Sequence[Document], dev: Sequence[Document], *, start: Self | None, seed: int, progress: Progress
    ) -> Self:
        head = super().fit(train, dev, start=start, seed=seed, progress=progress)
        odds, marked = [], 0
        for document in dev:
            sentences = analyse(document)
            odds += [logit(score) for place, score in head.find_anchors(sentences, 0).items() if place.word.is_noun]
            marked += sum(at.word.is_noun for event in document.record.events if (at := anchor_of(event, sentences)))
        if odds:
            # The likeliest leaning expects as many as were marked, less what a small dev set may be off by.
            expected = expit(np.add.outer(_LEANINGS, odds)).sum(1)
            head.settings["noun_leaning"] = float(_LEANINGS[abs(expected + _DOUBT * _LEANINGS - marked).argmin()])
        return head
