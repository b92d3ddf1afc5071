"""From annotated spans to the words that head them, and from a head word to its span."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpus.record import Event, Span
from ml.core.spans.answering import AnsweringHead
from ml.core.spans.guidelines.extents import Stretch, whole_reach
from ml.core.spans.guidelines.verbs import helped_verb, is_verb
from ml.core.spans.questions import ADVICE, Asking, Lesson, Question, Task
from ml.core.spans.syntax.analysis import Sentence, once_per_sentence, sentence_at
from ml.core.spans.syntax.tree import Word

# The lowest bit of an edge's advice says that the guidelines put the edge here.
EDGE_TASKS = {edge: Task(1, dict.fromkeys(range(1, ADVICE, 2), 0)) for edge in ("start", "end")}


class Place(NamedTuple):
    sentence: Sentence
    word: Word


def top_word(words: Sequence[Word]) -> Word:
    """The one that most of the others hang from. Without a tree, that comes down to the longest."""
    inside = set(words)
    tops = [word for word in words if word.head not in inside]
    return max(tops, key=lambda word: (len(inside.intersection(word.subtree())), word.tag != "PUNCT", len(word.form)))


def anchor_of(event: Event, sentences: Sequence[Sentence]) -> Place | None:
    """The word that carries the event: the main verb of its action, or of its extent while it has none."""
    if (sentence := sentence_at(sentences, event.anchor[0])) is None:
        return None
    return Place(sentence, _anchor(sentence, event.anchor, bool(event.action)))


@once_per_sentence
def _anchor(sentence: Sentence, spans: tuple[Span, ...], is_action: bool) -> Word:
    words = sentence.within(*spans)
    word = top_word([word for word in words if is_verb(word)] or words) if is_action else top_word(words)
    while (helped := helped_verb(word)) and helped in words:
        word = helped
    return word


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
