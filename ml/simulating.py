"""A simulated annotator, who reproduces finished annotation with or without suggestions and counts the gestures."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from corpus.errors import UserError
from corpus.record import PROPERTIES, Event, Layer, Mention, Record
from ml import gestures
from ml.core.documents import Reader
from ml.core.heads import TooLittleData
from ml.core.model import Model
from ml.core.spans.scores import aligned
from ml.core.training import evaluate, improves_on, train
from ml.proposing import SPAN_LAYERS, span_proposals
from workflow.steps import types as steps
from workflow.steps.apply import apply_step
from workflow.suggestions import Proposal

_ONE_IN_FOR_DEV = 5

Cause = Literal["accepting", "rejecting", "missed events", "edges", "actions", "properties", "arguments", "going back"]
Costs = Counter[Cause]


class Effort(NamedTuple):
    """`costs` are with a key for every suggestion. `at_once` is the total when Shift+A takes the right events."""

    costs: Costs
    at_once: int

    @classmethod
    def of_all(cls, efforts: Sequence["Effort"]) -> "Effort":
        return cls(sum((each.costs for each in efforts), Counter()), sum(each.at_once for each in efforts))


def _layers(gold: Record) -> list[Layer]:
    """Where a corpus has no extents, the annotator marks the hull of each action as one."""
    return [layer for layer in SPAN_LAYERS if layer in gold.layers or layer == "extents"]


def _arguments(event: Event, record: Record) -> list[Mention]:
    return [mention for mention in record.mentions if mention.id in event.arguments]


def _mending(wanted: Event, gold: Record, present: Event, record: Record) -> Costs:
    costs: Costs = Counter()
    costs["edges"] = gestures.to_move_edges(wanted, present)
    costs["properties"] = gestures.to_set_properties(wanted, present, gold.layers)
    if "actions" in gold.layers:
        costs["actions"] = gestures.to_set_action(wanted, present)
    if "arguments" in gold.layers:
        costs["arguments"] = gestures.to_set_arguments(_arguments(wanted, gold), _arguments(present, record))
    return costs


def _event_by_hand(event: Event, gold: Record) -> int:
    return gestures.EXTENT + _mending(event, gold, Event(event.id, event.span), gold).total()


def _marking_anew(event: Event, gold: Record, left: Costs) -> int:
    """What an annotator may expect after a rejection. In a better extent, the rest is likely to be offered right."""
    if not left["edges"]:
        return _event_by_hand(event, gold)
    arguments = max(gestures.DECISION * len(event.arguments), left["arguments"]) * ("arguments" in gold.layers)
    return gestures.EXTENT + gestures.DECISION + left["properties"] + arguments


def gestures_by_hand(gold: Record) -> int:
    return sum(_event_by_hand(event, gold) for event in gold.events)


class _Annotator:
    """Decides on every suggestion that is shown, and then does by hand what is still wrong or missing."""

    def __init__(self, model: Model, gold: Record) -> None:
        self._model, self._gold, self._layers = model, gold, _layers(gold)
        self._record = Record(gold.text, title=gold.title, language=gold.language, sentences=gold.sentences)
        self._costs: Costs = Counter()
        self._saved_at_once = 0
        self._decided: list[tuple[steps.RecordStep, ...]] = []
        self._gold_of: dict[str, Event] = {}
        self._not_gone_back_to: set[str] = set()

    def annotate(self) -> Effort:
        self._decide_events()
        # Shift+A leaves no time for fresh suggestions, so an argument that events share takes another in pass 3.
        arguments = [name for event in self._record.events for name in event.arguments]
        passes = 1 + (len(set(arguments)) < len(arguments))
        self._add_missed_events()
        for proposal in self._offered("actions", *PROPERTIES):
            self._take_if_it_helps(proposal)
        for name in self._gold_of:
            self._mend_all_but_arguments(name)
        while proposals := self._offered("arguments"):
            self._take_if_it_helps(proposals[0])
        for name, wanted in self._gold_of.items():
            self._costs += (left := self._left(wanted, name, self._record))
            if left["arguments"] and name in self._not_gone_back_to:
                self._costs["going back"] += gestures.GOING_BACK
        saved = self._saved_at_once - passes * gestures.to_accept_all(self._gold.text)
        return Effort(self._costs, self._costs.total() - max(saved, 0))

    def _offered(self, *layers: Layer) -> list[Proposal]:
        proposals = span_proposals(self._model, self._record, self._layers, decided=self._decided)
        return [each for each in proposals if each.layer in layers and each.steps not in self._decided]

    def _after(self, proposal: Proposal) -> Record:
        record = self._record
        for step in proposal.steps:
            record = apply_step(record, step, origin="accepted")
        return record

    def _left(self, wanted: Event, name: str, record: Record) -> Costs:
        return _mending(wanted, self._gold, next(each for each in record.events if each.id == name), record)

    def _decide(self, proposal: Proposal, *, accept: bool) -> None:
        self._costs["accepting" if accept else "rejecting"] += gestures.DECISION
        self._decided.append(proposal.steps)
        if accept:
            self._record = self._after(proposal)

    def _take_if_it_helps(self, proposal: Proposal) -> None:
        name = proposal.events[0]
        now, then = (self._left(self._gold_of[name], name, each) for each in (self._record, self._after(proposal)))
        self._decide(proposal, accept=then.total() < now.total())

    def _decide_events(self) -> None:
        """Accepts one where mending it is less work than making it. Each decision brings fresh suggestions."""
        while proposals := self._offered("extents"):
            after = self._after(proposals[0])
            event = after.events[-1]
            unmatched = [each for each in self._gold.events if each not in self._gold_of.values()]
            pairs = aligned(unmatched, [event]) or [(each, event) for each in unmatched if each.span == event.span]
            wanted = pairs[0][0] if pairs else None
            left = self._left(wanted, event.id, after) if wanted else Counter()
            # Edges and properties are mended on the spot, and actions and arguments in a later pass.
            going_back = gestures.GOING_BACK * bool(left["actions"] or left["arguments"])
            is_worthwhile = wanted is not None and left.total() + going_back <= _marking_anew(wanted, self._gold, left)
            self._decide(proposals[0], accept=is_worthwhile)
            if wanted and is_worthwhile:
                self._gold_of[event.id] = wanted
                if left["actions"]:
                    self._costs["going back"] += gestures.GOING_BACK
                else:
                    self._not_gone_back_to.add(event.id)
                self._mend_all_but_arguments(event.id)
                # With Shift+A its key is saved, unless a click has to bring it into focus for mending.
                self._saved_at_once += gestures.DECISION * (not left["edges"] and not left["properties"])
            else:
                self._saved_at_once -= gestures.GOING_BACK

    def _add_missed_events(self) -> None:
        for wanted in self._gold.events:
            if wanted not in self._gold_of.values():
                name = f"by-hand-{wanted.id}"
                self._gold_of[name] = wanted
                self._costs["missed events"] += gestures.EXTENT
                self._record = apply_step(self._record, steps.AddEvent(name, wanted.span))

    def _mend_all_but_arguments(self, name: str) -> None:
        wanted = self._gold_of[name]
        left = self._left(wanted, name, self._record)
        del left["arguments"]
        self._costs += left
        events = (
            replace(wanted, id=name, arguments=each.arguments) if each.id == name else each
            for each in self._record.events
        )
        self._record = replace(self._record, events=tuple(events))


def gestures_with_suggestions(model: Model, gold: Record) -> Effort:
    return _Annotator(model, gold).annotate()


class Round(NamedTuple):
    """The gestures that the held-out documents take, once the heads have learnt from `finished` others."""

    finished: int
    by_hand: int
    with_suggestions: Effort


def simulate(
    reader: Reader, records: Sequence[Record], *, batch: int, held_out: int | None = None, seed: int = 0
) -> Iterator[Round]:
    """Replays the last `held_out` records, by default a third: with the starter, and after each batch of the others.

    Always the same ones, since documents differ more in difficulty than one model does from the next.
    """
    gold = [replace(each, layers=tuple(_layers(each))) for each in records if {"extents", "actions"} & set(each.layers)]
    if not gold:
        raise UserError("no record has extents or actions among its finished layers, so there is nothing to replay")
    if (held_out := held_out or ceil(len(gold) / 3)) > len(gold):
        raise UserError(f"{held_out} records cannot be held out: only {len(gold)} have extents or actions finished")
    others, replayed = gold[:-held_out], gold[-held_out:]
    by_hand = sum(map(gestures_by_hand, replayed))
    starter = live = Model(reader)
    with TemporaryDirectory() as scratch:
        for done in (*range(0, len(others), batch), len(others)):
            live = _retrained(starter, live, others[:done], Path(scratch), seed)
            yield Round(done, by_hand, Effort.of_all([gestures_with_suggestions(live, one) for one in replayed]))


def _retrained(starter: Model, live: Model, finished: Sequence[Record], folder: Path, seed: int) -> Model:
    """As in a project, a new head goes live only if it beats the live one and the baseline on the dev documents."""
    dev = finished[::_ONE_IN_FOR_DEV]
    learn = [record for number, record in enumerate(finished) if number % _ONE_IN_FOR_DEV]
    try:
        cards = train(starter.reader, SPAN_LAYERS, learn, dev, folder / "new", start=starter, seed=seed).cards
    except TooLittleData:
        return live
    before = {layer: figures["score"] for layer, figures in evaluate(live, dev, cards).items()}
    better = [layer for layer, card in cards.items() if improves_on(card, before.get(layer))]
    for file in (folder / "new").iterdir():
        if file.stem in better:
            file.replace(folder / file.name)
    return Model(starter.reader, folder) if better else live
