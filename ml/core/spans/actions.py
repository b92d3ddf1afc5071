"""The action head: the action of a marked extent or, in a text without extents, every action."""

from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import replace

from corpus.record import Event, Layer, Record, Span
from ml.core.documents import Document
from ml.core.spans.anchors import ANCHOR_TASK, AnchoringHead, anchor_lessons, verdicts_of
from ml.core.spans.guidelines.verbs import action_words, is_verb
from ml.core.spans.items import by_model, free_id, hull, without_events
from ml.core.spans.locating import Place, anchor_of
from ml.core.spans.questions import ADVICE, Asking, Lesson, Question, Task
from ml.core.spans.shapes import Numbers
from ml.core.spans.syntax.analysis import Sentence, analyse
from ml.core.spans.syntax.tree import Word

Action = tuple[Span, ...]
# F1 is highest when all is kept that is likelier than half that F1. A near miss can still overlap, so a little less.
_THRESHOLD = 0.35
_TOP = ADVICE // 2


def _choice(event: Event, sentences: Sequence[Sentence]) -> Asking | None:
    if (top := anchor_of(_bare(event), sentences)) is None:
        return None
    sentence = top.sentence
    words, verdicts = sentence.within(event.span), verdicts_of(sentence)
    advice = tuple(verdicts[word.index] + _TOP * (word is top.word) for word in words)
    return Asking(sentence, Question("choice", top.word.index, words[0].index, advice))


def _likeliest(asking: Asking, answer: Numbers, taken: Container[Word]) -> tuple[Word, float]:
    """Where that is another event's action, a verb that is still free: [hij probeert [de zaak te redden]]."""
    odds = dict(zip(asking.candidates, answer[:, 0].tolist(), strict=True))
    if (best := max(odds, key=odds.__getitem__)) in taken:
        best = max((word for word in odds if is_verb(word) and word not in taken), key=odds.__getitem__, default=best)
    return best, odds[best]


def _parts(place: Place, extent: Span | None = None) -> Asking:
    """Where a project's extents are as short as their actions, an extent's edges tell which words belong."""
    sentence, anchor = place
    advised, inside = action_words(anchor), sentence.within(extent) if extent else []
    advice = tuple((word in advised) + (word is anchor) for word in sentence.words)
    edges = tuple(word.index for word in (*inside[:1], *inside[-1:]))
    return Asking(sentence, Question("part", anchor.index, 0, advice, edges))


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


def has_extents(record: Record) -> bool:
    """Corpora that mark only actions give each event the hull of its action."""
    return "extents" in record.layers or any(not e.action or e.span != hull(e.action) for e in record.events)


class ActionHead(AnchoringHead):
    layer = "actions"
    tasks = ANCHOR_TASK | {"choice": Task(1, dict.fromkeys(range(_TOP, ADVICE), 0)), "part": Task(2, {1: 1, 2: 1})}
    examples_are = "actions"

    @classmethod
    def count_examples(cls, document: Document) -> int:
        return sum(bool(event.action) for event in document.record.events)

    @classmethod
    def lessons(cls, document: Document) -> Iterator[Lesson]:
        sentences, in_extents = analyse(document), has_extents(document.record)
        yield from anchor_lessons(document.record.events, sentences)
        for event in document.record.events:
            if event.action and (place := anchor_of(event, sentences)):
                words = place.sentence.within(*event.action)
                if not in_extents or event.span == hull(event.action):
                    yield Lesson.of_selection(_parts(place), words)
                if in_extents:
                    yield Lesson.of_selection(_parts(place, event.span), words)
                if in_extents and (choice := _choice(event, sentences)) and place.word in choice.candidates:
                    yield Lesson.of_choice(choice, place.word)

    @classmethod
    def clear(cls, record: Record, layers: Collection[Layer]) -> Record:
        if not has_extents(record):
            return without_events(record, layers)
        return replace(record, events=tuple(replace(event, action=()) for event in record.events))

    def _complete(self, askings: Sequence[Asking]) -> list[Action]:
        """The whole action around each anchor."""
        return [
            fragments([word for word in sentence.words if word.index == question.pivot or odds[word.index, 1] > 0.5])
            for (sentence, question), odds in zip(askings, self.answer(askings), strict=True)
        ]

    def find(self, document: Document, events: Sequence[Event]) -> dict[str, tuple[Action, float]]:
        """By event id, the action inside its extent. An extent without a word in it has none."""
        sentences = analyse(document)
        outer_first = sorted(events, key=lambda event: event.span.start - event.span.end)
        asked = [(event, asking) for event in outer_first if (asking := _choice(event, sentences))]
        taken = {at.word for event in document.record.events if event.action and (at := anchor_of(event, sentences))}
        parts, scores = [], []
        for (event, asking), answer in zip(asked, self.answer([asking for _, asking in asked]), strict=True):
            word, score = _likeliest(asking, answer, taken)
            taken.add(word)
            parts.append(_parts(Place(asking.sentence, word), event.span))
            scores.append(score)
        return {
            event.id: (_clipped(action, event.span), score)
            for (event, _), action, score in zip(asked, self._complete(parts), scores, strict=True)
        }

    def predict(self, document: Document) -> Record:
        record = document.record
        if not has_extents(record):
            return replace(record, events=tuple(self._events_without_extents(document)))
        found = self.find(document, record.events)
        events = (
            by_model(replace(event, action=found[event.id][0]), found[event.id][1]) if event.id in found else event
            for event in record.events
        )
        return replace(record, events=tuple(events))

    def _events_without_extents(self, document: Document) -> list[Event]:
        anchors = self.find_anchors(analyse(document), _THRESHOLD)
        actions = self._complete([_parts(place) for place in anchors])
        found = sorted(zip(anchors, actions, strict=True), key=lambda each: -anchors[each[0]])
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
