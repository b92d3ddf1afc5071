"""The argument head: which words head an action's arguments, in which role, and how far each reaches."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, get_args

import numpy as np

from corpus.record import SUBTYPES, Event, Layer, Mention, Record, Role, Span
from corpus.validation import validate_annotation
from ml.core.documents import Document
from ml.core.spans.answering import AnsweringHead
from ml.core.spans.guidelines.arguments import Label, argument_stretch, arguments
from ml.core.spans.items import free_id, without_arguments
from ml.core.spans.locating import Place, anchor_of, top_word
from ml.core.spans.questions import Asking, Lesson, Question, Task
from ml.core.spans.reaching import EDGE_TASKS, Reach, edge_questions, find_spans
from ml.core.spans.syntax.analysis import Sentence, analyse, once_per_sentence
from ml.core.spans.syntax.tree import Word

_ROLES: tuple[Role, ...] = get_args(Role)
# Class 0 is "no argument".
_LABELS = [Label(role, subtype) for role, subtypes in SUBTYPES.items() for subtype in subtypes or (None,)]
_CLASSES = {label: number for number, label in enumerate(_LABELS, 1)}


class Argument(NamedTuple):
    """`odds` is the probability that its head word is an argument, and `fit` that the span then has the right edges."""

    span: Span
    label: Label
    odds: float = 1
    fit: float = 1

    @property
    def score(self) -> float:
        return round(self.odds * self.fit, 3)


@once_per_sentence
def _role_question(sentence: Sentence, anchor: Word) -> Question:
    advised = arguments(anchor)
    advice = tuple(_CLASSES[advised[word]] if word in advised else 0 for word in sentence.words)
    return Question("role", anchor.index, 0, advice)


def _roles(place: Place) -> Asking:
    return Asking(place.sentence, _role_question(*place))


@once_per_sentence
def _edges(sentence: Sentence, word: Word, role: Role | None) -> tuple[Question, ...]:
    return edge_questions(sentence, word, argument_stretch(word, role, sentence), _ROLES.index(role or "nonhuman"))


def _reach(place: Place, role: Role | None) -> Reach:
    return Reach(place, _edges(*place, role))


def _fits(mention: Mention) -> list[bool]:
    return [False, *(mention.role in (None, role) and mention.subtype in (None, subtype) for role, subtype in _LABELS)]


class ArgumentHead(AnsweringHead):
    layer = "arguments"
    tasks = {"role": Task(len(_LABELS) + 1, {number: number for number in _CLASSES.values()})} | EDGE_TASKS
    examples_are = "arguments"

    @classmethod
    def count_examples(cls, document: Document) -> int:
        return sum(len(event.arguments) for event in document.record.events)

    @classmethod
    def lessons(cls, document: Document) -> Iterator[Lesson]:
        sentences = analyse(document)
        mentions = {mention.id: mention for mention in document.record.mentions}
        for event in document.record.events:
            if (place := anchor_of(event, sentences)) is None:
                continue
            right = np.zeros((len(place.sentence.words), len(_LABELS) + 1), dtype=bool)
            for mention in (mentions[name] for name in event.arguments):
                if words := place.sentence.within(mention.span):
                    head = top_word(words)
                    right[head.index] |= _fits(mention)
                    yield from _reach(Place(place.sentence, head), mention.role).lessons(mention.span)
            right[:, 0] = ~right.any(1)
            yield Lesson(_roles(place), right.ravel().tolist())

    @classmethod
    def clear(cls, record: Record, layers: Collection[Layer]) -> Record:
        return without_arguments(record, layers)

    def find(self, document: Document, events: Sequence[Event], threshold: float = 0.5) -> dict[str, list[Argument]]:
        """By event id, in the order of the text. They can lie outside the event's span, though not its sentence."""
        sentences = analyse(document)
        places = [(event, place) for event in events if (place := anchor_of(event, sentences))]
        heads: list[tuple[Event, Place, Label, float]] = []
        for (event, place), answer in zip(places, self.answer([_roles(place) for _, place in places]), strict=True):
            for index in np.flatnonzero(1 - answer[:, 0] >= threshold):
                label = _LABELS[int(answer[index, 1:].argmax())]
                heads.append((event, Place(place.sentence, place.sentence.words[index]), label, 1 - answer[index, 0]))
        spans = find_spans(self, [_reach(place, label.role) for _, place, label, _ in heads])
        found: dict[str, list[Argument]] = {event.id: [] for event in events}
        for (event, _, label, odds), (span, fit) in sorted(zip(heads, spans, strict=True), key=lambda x: -x[0][3]):
            others = (*event.action, *(other.span for other in found[event.id]))
            if span != event.span and not any(span.overlaps(other) for other in others):
                found[event.id].append(Argument(span, label, float(odds), fit))
        return {name: sorted(own) for name, own in found.items()}

    def predict(self, document: Document) -> Record:
        record = document.record
        found = self.find(document, record.events)
        mentions = Mentions(record.mentions, record.events)
        events = tuple(
            replace(event, arguments=tuple(mentions.of(argument).id for argument in found[event.id]))
            for event in record.events
        )
        record = replace(record, events=events, mentions=tuple(mentions.by_id.values()))
        # A very long text can hold more arguments than a record may have.
        validate_annotation(record)
        return record


class Mentions:
    """The mention of each argument: one that exists with its span and role, or else a new one."""

    def __init__(self, mentions: Sequence[Mention], events: Sequence[Event]) -> None:
        self.by_id = {mention.id: mention for mention in mentions}
        self._by_place = {(mention.span, mention.role): mention for mention in mentions}
        self._events = {event.span: event.id for event in events}

    def of(self, argument: Argument) -> Mention:
        span, (role, subtype) = argument.span, argument.label
        if (span, role) not in self._by_place:
            name = free_id(role[0], span, self.by_id)
            event = self._events.get(span) if role == "nonhuman" else None
            mention = Mention(name, span, role, subtype, event, "model", argument.score)
            self.by_id[name] = self._by_place[span, role] = mention
        return self._by_place[span, role]
