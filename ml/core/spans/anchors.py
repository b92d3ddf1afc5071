"""Finding the words that carry events. The extent head and the action head each do so, by their own lights."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit, logit

from corpus.record import Event
from ml.core.spans.answering import AnsweringHead
from ml.core.spans.guidelines.extents import EVENTS, verdicts
from ml.core.spans.locating import Place, anchor_of
from ml.core.spans.questions import Asking, Lesson, Question, Task
from ml.core.spans.shapes import Numbers
from ml.core.spans.sheets import PRIOR_FEATURES, Page, Sheet
from ml.core.spans.syntax.analysis import Sentence, once_per_sentence
from ml.core.spans.voting import fitted_votes, surprise

ANCHOR_TASK = {"anchor": Task(2, {int(verdict): 1 for verdict in EVENTS})}
_STIFFNESS, _STIFFNESS_ON_NOUNS = 4, 400
_MIXES = (0, 0.25, 0.5, 0.75, 1)
_LEANINGS = [step / 2 for step in range(-5, 6)]

verdicts_of = once_per_sentence(verdicts)


def _asking(sentence: Sentence) -> Asking:
    return Asking(sentence, Question("anchor", None, 0, tuple(verdicts_of(sentence))))


def anchor_lessons(events: Sequence[Event], sentences: Sequence[Sentence]) -> Iterator[Lesson]:
    anchors = {place.word for event in events if (place := anchor_of(event, sentences))}
    return (Lesson.of_selection(_asking(sentence), anchors) for sentence in sentences)


def _stiff_on_nouns(voters: csr_array, is_noun: NDArray[np.bool_]) -> Numbers:
    """The more of a feature's words are nouns, the stiffer."""
    on_nouns, on_all = (np.bincount(each.indices, minlength=voters.shape[1]) for each in (voters[is_noun], voters))
    stiffness = _STIFFNESS + _STIFFNESS_ON_NOUNS * on_nouns / on_all.clip(min=1)
    stiffness[PRIOR_FEATURES] = 1
    return stiffness.astype(np.float32)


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

    def _learn_votes(self, task: str, train: Sheet, dev: Sequence[Page]) -> None:
        """Which nouns one topic or annotator marks can say less about the next than the grammar's eventness does.

        So a second fit is wary of all else about a noun. The dev data sets the mix of the two, and the leaning.
        """
        scorer = self._scorer(task)
        before = scorer.table
        super()._learn_votes(task, train, dev)
        if task not in ANCHOR_TASK or not dev:
            return
        check = Sheet(dev)
        rows, dev_rows = train.rows[task], check.rows[task]
        voters, dev_voters = train.voters(rows), check.voters(dev_rows)
        free, wary = scorer.table, fitted_votes(before, voters, rows, _stiff_on_nouns(voters, train.is_noun(rows)))
        tables = {mix: wary + mix * (free - wary) for mix in _MIXES}
        logits = {mix: dev_voters @ table for mix, table in tables.items()}
        nouns = np.outer(check.is_noun(dev_rows), (0, 1)).astype(np.float32)
        mix, leaning = min(
            product(_MIXES, sorted(_LEANINGS, key=abs)),
            key=lambda pair: surprise(logits[pair[0]] + pair[1] * nouns, dev_rows)[0],
        )
        scorer.table = tables[mix]
        # On how many nouns are events, the dev data has a say in proportion to its size.
        share = len(dev_rows.cells) / (len(dev_rows.cells) + len(rows.cells))
        self.settings["noun_leaning"] = round(leaning * share, 2)
