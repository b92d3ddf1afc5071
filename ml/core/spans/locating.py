"""From annotated spans to the words that head them, and from a head word to its span."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpus.record import Event, Span
from ml.core.spans.answering import AnsweringHead
from ml.core.spans.guidelines.extents import Stretch
from ml.core.spans.guidelines.verbs import helped_verb, is_verb
from ml.core.spans.questions import ADVICE, Lesson, Question, Task
from ml.core.spans.syntax.analysis import Sentence, sentence_at
from ml.core.spans.syntax.tree import Word

# The lowest bit of an edge's advice says that the guidelines put the edge here.
EDGE_TASKS = {edge: Task(1, dict.fromkeys(range(1, ADVICE, 2), 0)) for edge in ("start", "end")}


class Place(NamedTuple):
    sentence: Sentence
    word: Word


def top_word(words: Sequence[Word]) -> Word:
    """The one that most of the others hang from. Without a tree, that comes down to the longest."""
    inside = set(words)
    return max(words, key=lambda word: (len(inside.intersection(word.subtree())), word.tag != "PUNCT", len(word.form)))


def anchor_of(event: Event, sentences: Sequence[Sentence]) -> Place | None:
    """The word that carries the event: the main verb of its action, or of its extent while it has none."""
    if (sentence := sentence_at(sentences, event.anchor[0])) is None:
        return None
    words = sentence.within(*event.anchor)
    word = top_word([word for word in words if is_verb(word)] or words) if event.action else top_word(words)
    while (helped := helped_verb(word)) and helped in words:
        word = helped
    return Place(sentence, word)


class Reach(NamedTuple):
    """A head word whose span is sought. `other` is the stretch under a likely other convention; `case` is under 4."""

    place: Place
    advised: Stretch
    other: Stretch
    case: int

    def questions(self) -> list[Question]:
        sentence, word = self.place
        sides = {"start": sentence.words[: word.index + 1], "end": sentence.words[word.index :]}
        return [
            Question(
                edge,
                sentence,
                word,
                candidates,
                [(each.index == advised) + 2 * (each.index == other) + 4 * self.case for each in candidates],
            )
            for (edge, candidates), advised, other in zip(sides.items(), self.advised, self.other, strict=True)
        ]

    def lessons(self, span: Span) -> Iterator[Lesson]:
        words = self.place.sentence.within(span)
        for question, edge in zip(self.questions(), (words[0], words[-1]), strict=True):
            yield Lesson.of_choice(question, edge)


def find_spans(head: AnsweringHead, reaches: Sequence[Reach]) -> list[tuple[Span, float]]:
    """Each with the probability that both its edges are right."""
    answers = head.answer([question for reach in reaches for question in reach.questions()])
    return [
        (
            sentence.stretch(int(starts.argmax()), word.index + int(ends.argmax())),
            float(starts.max() * ends.max()),
        )
        for ((sentence, word), *_), starts, ends in zip(reaches, answers[::2], answers[1::2], strict=True)
    ]
