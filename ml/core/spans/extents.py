"""The extent head: which words carry an event, and how far each event reaches."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from corpus.record import Event, Layer, Record, Span
from corpus.tokens import tokenize
from ml.core.documents import Document
from ml.core.spans.anchors import ANCHOR_TASK, AnchoringHead, anchor_lessons
from ml.core.spans.guidelines.extents import extent
from ml.core.spans.guidelines.verbs import action_words, is_verb
from ml.core.spans.items import free_id, hull, without_events
from ml.core.spans.locating import Place, anchor_of
from ml.core.spans.questions import Lesson, Question
from ml.core.spans.reaching import EDGE_TASKS, Reach, edge_questions, find_spans
from ml.core.spans.syntax.analysis import Sentence, analyse, once_per_sentence
from ml.core.spans.syntax.tree import Word


class Extent(NamedTuple):
    """`odds` is the probability that the word carries an event, and `fit` that the span then has the right edges."""

    place: Place
    span: Span
    odds: float
    fit: float

    @property
    def score(self) -> float:
        return round(self.odds * self.fit, 3)


@once_per_sentence
def _edges(sentence: Sentence, word: Word) -> tuple[Question, ...]:
    case, action = is_verb(word) + 2 * (word.head is None), sorted(part.index for part in action_words(word))
    return edge_questions(sentence, word, extent(word, sentence), case, action)


def _reach(place: Place) -> Reach:
    return Reach(place, _edges(*place))


class ExtentHead(AnchoringHead):
    layer = "extents"
    tasks = ANCHOR_TASK | EDGE_TASKS
    examples_are = "events"

    @classmethod
    def count_examples(cls, document: Document) -> int:
        return len(document.record.events)

    @classmethod
    def lessons(cls, document: Document) -> Iterator[Lesson]:
        sentences = analyse(document)
        yield from anchor_lessons(document.record.events, sentences)
        for event in document.record.events:
            if place := anchor_of(event, sentences):
                yield from _reach(place).lessons(event.span)

    @classmethod
    def clear(cls, record: Record, layers: Collection[Layer]) -> Record:
        return without_events(record, layers)

    def find(self, document: Document, threshold: float = 0.5) -> list[Extent]:
        """Of two anchors with one extent, the likelier stays."""
        anchors = self.find_anchors(analyse(document), threshold)
        spans = find_spans(self, [_reach(place) for place in anchors])
        found = [Extent(place, span, anchors[place], fit) for place, (span, fit) in zip(anchors, spans, strict=True)]
        best = {each.span: each for each in sorted(found, key=lambda each: each.score)}
        return sorted(best.values(), key=lambda each: (each.span.start, -each.span.end))

    def predict(self, document: Document) -> Record:
        events = (
            Event(free_id("e", each.span, ()), each.span, origin="model", score=each.score)
            for each in self.find(document)
        )
        return replace(document.record, events=tuple(events))

    @classmethod
    def baseline(cls, records: Sequence[Record]) -> list[Record]:
        """Every sentence is one event."""

        def events(record: Record) -> Iterator[Event]:
            for number, sentence in enumerate(record.sentences or ()):
                if words := [token for token in tokenize(record.text, sentence) if record.text[token.start].isalnum()]:
                    yield Event(f"e{number}", hull(words), origin="model")

        return [replace(record, events=tuple(events(record))) for record in records]
