"""A simulated annotator, who reproduces finished annotation with or without suggestions and counts the gestures.

A gesture is a click, a drag or a key, as the editor has them. Focus is taken to move on by itself, so that work by
hand is as cheap as it can be; mending a suggestion does pay for going back to it. Reading is free for both.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from corpus.errors import UserError
from corpus.record import PROPERTIES, Event, Layer, Mention, Record, Span
from ml.core.documents import Reader
from ml.core.heads import TooLittleData
from ml.core.model import Model
from ml.core.spans.scores import aligned
from ml.core.training import evaluate, train
from ml.proposing import SPAN_LAYERS, span_proposals
from workflow.steps import types as steps
from workflow.steps.apply import apply_step
from workflow.suggestions import Proposal

_DECIDE = _EXTENT = _PROPERTY = _GO_BACK = 1
# A drag and the key of its role, or a click and the key that removes it.
_ARGUMENT = 2
_ONE_IN_FOR_DEV = 5


def _layers(gold: Record) -> list[Layer]:
    """Where a corpus has no extents, the annotator marks the hull of each action as one."""
    return [layer for layer in SPAN_LAYERS if layer in gold.layers or layer == "extents"]


def _fields(event: Event, layers: Sequence[Layer]) -> dict[str, Any]:
    fields: dict[str, Any] = {layer: getattr(event, layer) for layer in PROPERTIES if layer in layers}
    return {"action": event.action, **fields} if "actions" in layers else fields


def _to_set(wanted: Event, present: Event, layers: Sequence[Layer]) -> int:
    """A drag for each wrong edge, a click for each fragment of the action, and a key for each property."""
    edges = sum(one != other for one, other in zip(wanted.span, present.span, strict=True))
    wrong = [name for name, value in _fields(wanted, layers).items() if getattr(present, name) != value]
    return edges + sum(max(len(wanted.action), 1) if name == "action" else _PROPERTY for name in wrong)


def _arguments(event: Event, record: Record) -> dict[Span, Mention]:
    return {mention.span: mention for mention in record.mentions if mention.id in event.arguments}


def _label(mention: Mention) -> tuple[object, ...]:
    return mention.role, mention.subtype


def _to_mend(wanted: dict[Span, Mention], present: dict[Span, Mention]) -> int:
    """Each argument that is missing, wrongly there or wrongly labelled. One with a wrong edge is both of the first."""
    relabelled = [span for span in wanted.keys() & present.keys() if _label(wanted[span]) != _label(present[span])]
    return _ARGUMENT * (len(wanted.keys() ^ present.keys()) + len(relabelled))


def _wanted_arguments(event: Event, gold: Record) -> dict[Span, Mention]:
    return _arguments(event, gold) if "arguments" in gold.layers else {}


def _event_by_hand(event: Event, gold: Record) -> int:
    bare = Event(event.id, event.span)
    return _EXTENT + _to_set(event, bare, _layers(gold)) + _to_mend(_wanted_arguments(event, gold), {})


def gestures_by_hand(gold: Record) -> int:
    return sum(_event_by_hand(event, gold) for event in gold.events)


class _Annotator:
    """Decides on every suggestion that is shown, and then does by hand what is still wrong or missing."""

    def __init__(self, model: Model, gold: Record) -> None:
        self._model, self._gold, self._layers = model, gold, _layers(gold)
        self.record = Record(gold.text, title=gold.title, language=gold.language, sentences=gold.sentences)
        self.gestures = 0
        self._decided: list[tuple[steps.RecordStep, ...]] = []
        self._gold_of: dict[str, Event] = {}

    def annotate(self) -> None:
        self._decide_events()
        self._add_missed_events()
        self._settle_actions_and_properties()
        self._settle_arguments()

    def _offered(self, *layers: Layer) -> list[Proposal]:
        proposals = span_proposals(self._model, self.record, self._layers, decided=self._decided)
        return [each for each in proposals if each.layer in layers and each.steps not in self._decided]

    def _after(self, proposal: Proposal) -> Record:
        record = self.record
        for step in proposal.steps:
            record = apply_step(record, step, origin="accepted")
        return record

    def _decide(self, proposal: Proposal, *, accept: bool) -> None:
        self.gestures += _DECIDE
        self._decided.append(proposal.steps)
        if accept:
            self.record = self._after(proposal)

    def _decide_events(self) -> None:
        """Accepts one where mending it is less work than making it. Each decision brings fresh suggestions."""
        while proposals := self._offered("extents"):
            after = self._after(proposals[0])
            event = after.events[-1]
            unmatched = [each for each in self._gold.events if each not in self._gold_of.values()]
            pairs = aligned(unmatched, [event]) or [(each, event) for each in unmatched if each.span == event.span]
            wanted = pairs[0][0] if pairs else None
            worthwhile = wanted is not None and self._mending(wanted, event, after) <= _event_by_hand(
                wanted, self._gold
            )
            self._decide(proposals[0], accept=worthwhile)
            if wanted and worthwhile:
                self._gold_of[event.id] = wanted
                self.gestures += _GO_BACK if self._mending(wanted, event, after) else 0
                self._mend_event(wanted, event)

    def _mending(self, wanted: Event, event: Event, record: Record) -> int:
        arguments = _to_mend(_wanted_arguments(wanted, self._gold), _arguments(event, record))
        return _to_set(wanted, event, self._layers) + arguments

    def _mend_event(self, wanted: Event, event: Event) -> None:
        self.gestures += _to_set(wanted, event, self._layers)
        mended = replace(event, span=wanted.span, **_fields(wanted, self._layers))
        self.record = replace(self.record, events=tuple(mended if e.id == event.id else e for e in self.record.events))

    def _add_missed_events(self) -> None:
        for wanted in self._gold.events:
            if wanted not in self._gold_of.values():
                name = f"by-hand-{wanted.id}"
                self._gold_of[name] = wanted
                self.gestures += _EXTENT
                self.record = apply_step(self.record, steps.AddEvent(name, wanted.span))

    def _settle_actions_and_properties(self) -> None:
        for proposal in self._offered("actions", *PROPERTIES):
            name = proposal.events[0]
            now, then = (
                _to_set(self._gold_of[name], next(e for e in record.events if e.id == name), self._layers)
                for record in (self.record, self._after(proposal))
            )
            self._decide(proposal, accept=then < now)
        for event in self.record.events:
            self._mend_event(self._gold_of[event.id], event)

    def _settle_arguments(self) -> None:
        while proposals := self._offered("arguments"):
            name, after = proposals[0].events[0], self._after(proposals[0])
            self._decide(
                proposals[0], accept=self._wrong_arguments(name, after) < self._wrong_arguments(name, self.record)
            )
        self.gestures += sum(self._wrong_arguments(name, self.record) for name in self._gold_of)

    def _wrong_arguments(self, name: str, record: Record) -> int:
        event = next(each for each in record.events if each.id == name)
        return _to_mend(_wanted_arguments(self._gold_of[name], self._gold), _arguments(event, record))


def gestures_with_suggestions(model: Model, gold: Record) -> int:
    annotator = _Annotator(model, gold)
    annotator.annotate()
    return annotator.gestures


@dataclass(frozen=True)
class Round:
    """The gestures that one batch of documents takes, after `finished` others."""

    finished: int
    by_hand: int
    with_starter: int
    with_retrained: int


def simulate(reader: Reader, records: Sequence[Record], *, batch: int, seed: int = 0) -> Iterator[Round]:
    """Goes through the records in order. After each batch the heads retrain, from the starter, on all that is done."""
    gold = [replace(each, layers=tuple(_layers(each))) for each in records if {"extents", "actions"} & set(each.layers)]
    if not gold:
        raise UserError("no record has extents or actions among its finished layers, so there is nothing to replay")
    starter = live = Model(reader)
    with TemporaryDirectory() as folder:
        for done in range(0, len(gold), batch):
            live = _retrained(starter, live, gold[:done], Path(folder), seed)
            ahead = gold[done : done + batch]
            costs = {each: sum(gestures_with_suggestions(each, one) for one in ahead) for each in {starter, live}}
            yield Round(done, sum(map(gestures_by_hand, ahead)), costs[starter], costs[live])


def _retrained(starter: Model, live: Model, finished: Sequence[Record], folder: Path, seed: int) -> Model:
    """As in a project, a new head goes live only if it beats the live one and the baseline on the dev documents."""
    dev = finished[::_ONE_IN_FOR_DEV]
    learn = [record for number, record in enumerate(finished) if number % _ONE_IN_FOR_DEV]
    try:
        cards = train(starter.reader, SPAN_LAYERS, learn, dev, folder / "new", start=starter, seed=seed).cards
    except TooLittleData:
        return live
    before = {layer: figures["score"] or 0 for layer, figures in evaluate(live, dev, cards).items()}
    better = [layer for layer, card in cards.items() if card.beats_baseline and (card.score or 0) > before[layer]]
    for file in (folder / "new").iterdir():
        if file.stem in better:
            file.replace(folder / file.name)
    return Model(starter.reader, folder) if better else live
