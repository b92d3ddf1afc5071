"""The action head: the action of a marked extent or, in a text without extents, every action."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from corpus.record import Event, Layer, Record, Span
from ml.core.documents import Document
from ml.core.spans.anchors import ANCHOR_TASK, anchor_lessons, find_anchors, verdicts_of
from ml.core.spans.answering import AnsweringHead
from ml.core.spans.guidelines.verbs import action_words
from ml.core.spans.items import by_model, free_id, hull, without_events
from ml.core.spans.locating import Place, anchor_of
from ml.core.spans.questions import ADVICE, Lesson, Question, Task
from ml.core.spans.syntax.analysis import Sentence, analyse
from ml.core.spans.syntax.tree import Word

Action = tuple[Span, ...]
# F1 is highest when all is kept that is likelier than half that F1.
_THRESHOLD = 0.45
_TOP = ADVICE // 2


def _choice(event: Event, sentences: Sequence[Sentence]) -> Question | None:
    if (top := anchor_of(replace(event, action=()), sentences)) is None:
        return None
    sentence = top.sentence
    words, verdicts = sentence.within(event.span), verdicts_of(sentence)
    advice = [verdicts[word.index] + _TOP * (word is top.word) for word in words]
    return Question("choice", sentence, top.word, words, advice)


def _parts(place: Place) -> Question:
    sentence, anchor = place
    advised = action_words(anchor)
    advice = [(word in advised) + (word is anchor) for word in sentence.words]
    return Question("part", sentence, anchor, sentence.words, advice)


def fragments(words: Collection[Word]) -> Action:
    """Words that follow each other make one fragment."""
    runs: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.index):
        if not runs or runs[-1][-1].index != word.index - 1:
            runs.append([])
        runs[-1].append(word)
    return tuple(hull(word.span for word in run) for run in runs)


def _clipped(action: Action, extent: Span) -> Action:
    parts = (part for part in action if part.overlaps(extent))
    return tuple(Span(max(part.start, extent.start), min(part.end, extent.end)) for part in parts)


def _has_extents(record: Record) -> bool:
    """Corpora that mark only actions give each event the hull of its action."""
    return "extents" in record.layers or any(not e.action or e.span != hull(e.action) for e in record.events)


class ActionHead(AnsweringHead):
    layer = "actions"
    tasks = ANCHOR_TASK | {"choice": Task(1, dict.fromkeys(range(_TOP, ADVICE), 0)), "part": Task(2, {1: 1, 2: 1})}
    examples_are = "actions"

    @classmethod
    def count_examples(cls, document: Document) -> int:
        return sum(bool(event.action) for event in document.record.events)

    @classmethod
    def lessons(cls, document: Document) -> Iterator[Lesson]:
        sentences, has_extents = analyse(document), _has_extents(document.record)
        yield from anchor_lessons(document.record.events, sentences)
        for event in document.record.events:
            if event.action and (place := anchor_of(event, sentences)):
                yield Lesson.of_selection(_parts(place), place.sentence.within(*event.action))
                if has_extents and (choice := _choice(event, sentences)) and place.word in choice.candidates:
                    yield Lesson.of_choice(choice, place.word)

    @classmethod
    def clear(cls, record: Record, layers: Collection[Layer]) -> Record:
        if not _has_extents(record):
            return without_events(record, layers)
        return replace(record, events=tuple(replace(event, action=()) for event in record.events))

    def complete(self, places: Sequence[Place]) -> list[Action]:
        """The whole action around each anchor."""
        answers = self.answer([_parts(place) for place in places])
        return [
            fragments({anchor, *(word for word, odds in zip(sentence.words, answer, strict=True) if odds[1] > 0.5)})
            for (sentence, anchor), answer in zip(places, answers, strict=True)
        ]

    def find(self, document: Document, events: Sequence[Event]) -> dict[str, tuple[Action, float]]:
        """By event id, the action inside its extent. An extent without a word in it has none."""
        sentences = analyse(document)
        asked = {event: question for event in map(_bare, events) if (question := _choice(event, sentences))}
        answers = self.answer(list(asked.values()))
        places = [
            Place(question.sentence, question.candidates[int(answer.argmax())])
            for question, answer in zip(asked.values(), answers, strict=True)
        ]
        return {
            event.id: (_clipped(action, event.span), float(answer.max()))
            for event, action, answer in zip(asked, self.complete(places), answers, strict=True)
        }

    def predict(self, document: Document) -> Record:
        record = document.record
        if not _has_extents(record):
            return replace(record, events=tuple(self._events_without_extents(document)))
        found = self.find(document, record.events)
        events = (
            by_model(replace(event, action=found[event.id][0]), found[event.id][1]) if event.id in found else event
            for event in record.events
        )
        return replace(record, events=tuple(events))

    def _events_without_extents(self, document: Document) -> list[Event]:
        anchors = find_anchors(self, analyse(document), _THRESHOLD)
        found = sorted(zip(anchors, self.complete(list(anchors)), strict=True), key=lambda each: -anchors[each[0]])
        events: dict[str, Event] = {}
        used: set[Word] = set()
        for place, action in found:
            if used.isdisjoint(words := place.sentence.within(*action)):
                used.update(words)
                name = free_id("e", hull(action), events)
                events[name] = by_model(Event(name, hull(action), action), anchors[place])
        return sorted(events.values(), key=lambda event: event.span)


def _bare(event: Event) -> Event:
    return Event(event.id, event.span)
