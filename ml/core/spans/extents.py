"""The extent head: which words carry an event, and how far each event reaches."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from corpus.record import Event, Layer, Record, Span
from corpus.tokens import tokenize
from ml.core.documents import Document
from ml.core.spans.anchors import ANCHOR_TASK, anchor_lessons, find_anchors
from ml.core.spans.answering import AnsweringHead
from ml.core.spans.guidelines.extents import extent, whole_reach
from ml.core.spans.guidelines.verbs import is_verb
from ml.core.spans.items import free_id, hull, without_events
from ml.core.spans.locating import EDGE_TASKS, Place, Reach, anchor_of, find_spans
from ml.core.spans.questions import Lesson
from ml.core.spans.syntax.analysis import analyse


def _reach(place: Place) -> Reach:
    sentence, word = place
    return Reach(place, extent(word, sentence), whole_reach(word, sentence), is_verb(word) + 2 * (word.head is None))


class ExtentHead(AnsweringHead):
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

    def find(self, document: Document, threshold: float = 0.5) -> list[tuple[Place, Span, float]]:
        """Anchors with their extents and scores. Of two anchors with one extent, the likelier stays."""
        anchors = find_anchors(self, analyse(document), threshold)
        spans = find_spans(self, [_reach(place) for place in anchors])
        found = [(place, span, anchors[place] * fit) for place, (span, fit) in zip(anchors, spans, strict=True)]
        best = {each[1]: each for each in sorted(found, key=lambda each: each[2])}
        return sorted(best.values(), key=lambda each: (each[1].start, -each[1].end))

    def predict(self, document: Document) -> Record:
        events = (
            Event(free_id("e", span, ()), span, origin="model", score=round(score, 3))
            for _, span, score in self.find(document)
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
