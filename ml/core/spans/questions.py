"""Every span decision as a question about the words of one sentence, with what the guidelines advise."""

from collections.abc import Collection
from typing import NamedTuple

from ml.core.spans.syntax.analysis import Sentence
from ml.core.spans.syntax.tree import Word

ADVICE = 32


class Task(NamedTuple):
    """With one class, a task picks one of the candidates. With more, it gives each a class, of which 0 is "none".

    An untrained head gives the class that `trusted` has for a candidate's advice: it starts as the guidelines.
    """

    classes: int
    trusted: dict[int, int]


class Question(NamedTuple):
    """The candidates are words in a row, from the index `first` on. Each has its `advice`, a number under ADVICE.

    Without a pivot, each is seen beside its own head. `marks` are words that another convention may single out.
    """

    task: str
    pivot: int | None
    first: int
    advice: tuple[int, ...]
    marks: tuple[int, ...] = ()


class Asking(NamedTuple):
    sentence: Sentence
    question: Question

    @property
    def candidates(self) -> list[Word]:
        return self.sentence.words[self.question.first :][: len(self.question.advice)]


class Lesson(NamedTuple):
    """`right` has a flag for each class of each candidate. Where a label was left unset, several classes are right."""

    asking: Asking
    right: list[bool]

    @classmethod
    def of_choice(cls, asking: Asking, chosen: Word) -> "Lesson":
        return cls(asking, [word is chosen for word in asking.candidates])

    @classmethod
    def of_selection(cls, asking: Asking, selected: Collection[Word]) -> "Lesson":
        return cls(asking, [(word in selected) == is_yes for word in asking.candidates for is_yes in (False, True)])
