"""From a head word to its span: one question for each edge."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpus.record import Span
from ml.core.spans.answering import AnsweringHead
from ml.core.spans.guidelines.extents import Stretch, whole_reach
from ml.core.spans.locating import Place
from ml.core.spans.questions import ADVICE, Asking, Lesson, Question, Task
from ml.core.spans.syntax.analysis import Sentence
from ml.core.spans.syntax.tree import Word

# The lowest bit of an edge's advice says that the guidelines put the edge here.
EDGE_TASKS = {edge: Task(1, dict.fromkeys(range(1, ADVICE, 2), 0)) for edge in ("start", "end")}


def edge_questions(
    sentence: Sentence, word: Word, advised: Stretch, case: int, core: Sequence[int] = ()
) -> tuple[Question, ...]:
    """Where the span of a head word starts and ends. `case` is under 4, and `core` are words that it always has."""
    sides = {"start": range(word.index + 1), "end": range(word.index, len(sentence.words))}
    # The whole subtree is a likely other convention.
    edges = zip(sides.items(), advised, whole_reach(word, sentence), (core[:1], core[-1:]), strict=True)
    return tuple(
        Question(task, word.index, side.start, tuple((i == one) + 2 * (i == other) + 4 * case for i in side), (*mark,))
        for (task, side), one, other, mark in edges
    )


class Reach(NamedTuple):
    """A head word whose span is sought."""

    place: Place
    questions: tuple[Question, ...]

    def askings(self) -> list[Asking]:
        return [Asking(self.place.sentence, question) for question in self.questions]

    def lessons(self, span: Span) -> Iterator[Lesson]:
        words = self.place.sentence.within(span)
        return map(Lesson.of_choice, self.askings(), (words[0], words[-1]))


def find_spans(head: AnsweringHead, reaches: Sequence[Reach]) -> list[tuple[Span, float]]:
    """Each with the probability that both its edges are right."""
    answers = head.answer([asking for reach in reaches for asking in reach.askings()])
    return [
        (
            sentence.stretch(int(starts.argmax()), word.index + int(ends.argmax())),
            float(starts.max() * ends.max()),
        )
        for ((sentence, word), *_), starts, ends in zip(reaches, answers[::2], answers[1::2], strict=True)
    ]
