"""What the span heads would add to an annotation in progress, as steps that one key accepts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from corpus.record import PROPERTIES, Event, Layer, Mention, Record
from ml.core.documents import Document
from ml.core.model import Model
from ml.core.spans.actions import ActionHead
from ml.core.spans.arguments import Argument, ArgumentHead, Mentions
from ml.core.spans.extents import Extent, ExtentHead
from ml.core.spans.items import free_id
from ml.core.spans.properties import PropertyHead
from workflow.steps.types import AddEvent, AddMention, AttachArgument, RecordStep, UpdateEvent
from workflow.suggestions import Proposal

SPAN_LAYERS: tuple[Layer, ...] = ("extents", "actions", *PROPERTIES, "arguments")
_FAINTEST_EVENT = 0.2
# An argument takes one key to decide, and two or three gestures to add or remove. So a doubtful one comes by itself.
_FAINTEST_ARGUMENT, _SURE_ARGUMENT = 0.4, 0.65


def span_proposals(
    model: Model, record: Record, layers: Iterable[Layer], *, decided: Iterable[Sequence[RecordStep]] = ()
) -> list[Proposal]:
    """Whole new events, and what the marked ones still lack, in those of `layers` that are unfinished.

    `decided` are the steps of the suggestions that were accepted or rejected: no part of them is offered again.
    """
    wanted = {layer for layer in layers if layer in SPAN_LAYERS and layer not in record.layers}
    if not (open_layers := {layer for layer in wanted if model.may_suggest(layer)}):
        return []
    return list(_Proposer(model, model.reader.read(record), open_layers, _Decided(decided, record)).proposals())


class _Decided:
    def __init__(self, suggestions: Iterable[Sequence[RecordStep]], record: Record) -> None:
        steps = [step for suggestion in suggestions for step in suggestion]
        spans = {mention.id: mention.span for mention in record.mentions}
        spans |= {step.id: step.span for step in steps if isinstance(step, AddMention)}
        self.extents = {step.span for step in steps if isinstance(step, AddEvent)}
        self.actions = {(step.id, step.action) for step in steps if isinstance(step, UpdateEvent)}
        self.arguments = {(step.event, spans.get(step.mention)) for step in steps if isinstance(step, AttachArgument)}


class _Proposer:
    def __init__(self, model: Model, document: Document, layers: set[Layer], decided: _Decided) -> None:
        self._model, self._document, self._layers, self._decided = model, document, layers, decided
        self._record = record = document.record
        self._marked = {event.id: event for event in record.events}
        self._existing = {mention.id: mention for mention in record.mentions}
        self._by_span = {mention.span: mention for mention in record.mentions if mention.origin != "accepted"}
        self._mentions = Mentions(record.mentions, record.events)
        # By event id: what the heads would set, and how sure each is.
        self._fields: dict[str, dict[str, Any]] = defaultdict(dict)
        self._scores: dict[str, dict[Layer, float]] = defaultdict(dict)
        self._extents: dict[str, Extent] = {}

    def proposals(self) -> Iterator[Proposal]:
        marked = self._with_actions(self._record.events)
        new = self._with_actions(self._new_events(marked))
        self._find_properties([*marked, *new])
        arguments = self._find_arguments([*(event for event in self._record.events if event.action), *new])
        for event in self._record.events:
            yield from self._completion(event)
            yield from self._single_arguments(event, arguments.get(event.id, []))
        added: set[str] = set()
        for event in new:
            sure = [argument for argument in arguments.get(event.id, []) if argument.odds >= _SURE_ARGUMENT]
            if _saves_gestures(self._extents[event.id], sure):
                yield self._whole_event(event, sure, added)

    def _new_events(self, marked: Sequence[Event]) -> list[Event]:
        if "extents" not in self._layers:
            return []
        taken = {event.span for event in marked} | self._decided.extents
        actions = {place for event in marked for part in event.action for place in range(*part)}
        for each in cast(ExtentHead, self._model.head("extents")).find(self._document, _FAINTEST_EVENT):
            if each.span not in taken and actions.isdisjoint(range(*each.place.word.span)):
                self._extents[free_id("e", each.span, self._marked)] = each
        return [Event(name, each.span) for name, each in self._extents.items()]

    def _with_actions(self, events: Sequence[Event]) -> list[Event]:
        bare = [event for event in events if not event.action]
        if not bare or "actions" not in self._layers:
            return list(events)
        found = cast(ActionHead, self._model.head("actions")).find(self._document, bare)
        for name, (action, score) in found.items():
            self._fields[name]["action"], self._scores[name]["actions"] = action, score
        return [replace(event, action=found[event.id][0]) if event.id in found else event for event in events]

    def _find_properties(self, events: Sequence[Event]) -> None:
        for layer in (layer for layer in PROPERTIES if layer in self._layers):
            unset = [event for event in events if getattr(event, layer) is None]
            for name, (value, score) in cast(PropertyHead, self._model.head(layer)).find(self._document, unset).items():
                self._fields[name][layer], self._scores[name][layer] = value, score

    def _find_arguments(self, events: Sequence[Event]) -> dict[str, list[Argument]]:
        if "arguments" not in self._layers:
            return {}
        if reopened := {each.item for each in self._record.reopened if each.layer == "arguments"}:
            events = [event for event in events if event.id in reopened or event.id not in self._marked]
        return cast(ArgumentHead, self._model.head("arguments")).find(self._document, events, _FAINTEST_ARGUMENT)

    def _completion(self, event: Event) -> Iterator[Proposal]:
        """The action and the properties that a marked event lacks, together."""
        fields = self._fields[event.id]
        if fields and not ("action" in fields and (event.id, fields["action"]) in self._decided.actions):
            layer, score = next(iter(self._scores[event.id].items()))
            yield Proposal(layer, (UpdateEvent(event.id, **fields),), round(score, 3), (event.id,))

    def _single_arguments(self, event: Event, arguments: Sequence[Argument]) -> Iterator[Proposal]:
        held = [self._existing[name].span for name in event.arguments]
        for argument in arguments:
            if (event.id, argument.span) in self._decided.arguments or any(map(argument.span.overlaps, held)):
                continue
            mention = self._mention(argument)
            steps = (*self._adding(mention), AttachArgument(event.id, mention.id))
            yield Proposal("arguments", steps, argument.score, *self._needed([mention], event.id))

    def _whole_event(self, event: Event, arguments: Sequence[Argument], added: set[str]) -> Proposal:
        """A new mention comes with the first event that has it, and with the others once it is there.

        That way the suggestions can be accepted in any order, and without waiting for fresh ones.
        """
        mentions = [mention for mention in map(self._mention, arguments) if mention.id not in added]
        added.update(mention.id for mention in mentions if mention.id not in self._existing)
        steps = (
            AddEvent(event.id, event.span, **self._fields[event.id]),
            *(step for mention in mentions for step in (*self._adding(mention), AttachArgument(event.id, mention.id))),
        )
        return Proposal("extents", steps, self._extents[event.id].score, *self._needed(mentions))

    def _mention(self, argument: Argument) -> Mention:
        """A person's mention of the same words is taken as it is, whatever role they gave it."""
        return self._by_span.get(argument.span) or self._mentions.of(argument)

    def _adding(self, mention: Mention) -> list[RecordStep]:
        if mention.id in self._existing:
            return []
        return [AddMention(mention.id, mention.span, mention.role, mention.subtype, mention.event)]

    def _needed(self, mentions: Sequence[Mention], *events: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The existing events and mentions without which the steps cannot be taken."""
        new = [mention for mention in mentions if mention.id not in self._existing]
        named = (*events, *(mention.event for mention in new if mention.event))
        return named, tuple(mention.id for mention in mentions if mention not in new)


def _saves_gestures(extent: Extent, arguments: Sequence[Argument]) -> bool:
    """A wrong event costs a key. A right one saves marking it and taking its arguments one by one, less its mending."""
    saved = 1 + sum(argument.score for argument in arguments) - 2 * (1 - extent.fit)
    return extent.odds * saved > 1 - extent.odds
