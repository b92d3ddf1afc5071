"""Steps on events, mentions and arguments."""

from dataclasses import replace
from typing import Any

from corpus.errors import UserError
from corpus.record import LAYERS, SUBTYPES, Event, Layer, Mention, Origin, Record, Span
from workflow.steps.finishing import reopen_for, settle
from workflow.steps.groups import forget
from workflow.steps.items import find, given, mixed, swapped, without
from workflow.steps.types import AddEvent, AddMention, UpdateEvent, UpdateMention

_PROPERTY_LAYERS: dict[str, Layer] = {
    "action": "actions",
    "prominence": "prominence",
    "sentiment": "sentiment",
    "realis": "realis",
}
_RELATION_LAYERS: tuple[Layer, ...] = ("arguments", "event_coreference", "complex_events", "concepts")


def add_event(record: Record, step: AddEvent, origin: Origin) -> Record:
    if any(event.id == step.id for event in record.events):
        raise UserError(f"there already is an event {step.id}")
    event = Event(**_event_fields(step), origin=origin)
    unset = [layer for field, layer in _PROPERTY_LAYERS.items() if not getattr(event, field)]
    record = replace(record, events=(*record.events, event))
    return reopen_for(_tied(record, event.span, origin), event.id, [*unset, *_RELATION_LAYERS])


def update_event(record: Record, step: UpdateEvent, origin: Origin) -> Record:
    old = find(record.events, step.id, "event")
    fields = _event_fields(step)
    new = replace(old, **fields)
    if new == old:
        return record
    record = replace(record, events=swapped(record.events, old, replace(new, origin=mixed(old.origin, origin))))
    if new.span != old.span:
        moved = (replace(each, span=new.span) if each.event == new.id else each for each in record.mentions)
        record = replace(record, mentions=tuple(moved))
    for field, layer in _PROPERTY_LAYERS.items():
        if getattr(new, field) != getattr(old, field):
            record = (settle if getattr(new, field) else reopen_for)(record, new.id, [layer])
    return record


def delete_event(record: Record, identifier: str, origin: Origin) -> Record:
    event = find(record.events, identifier, "event")
    record = forget(forget(record, "event_coreference", event.id, origin), "complex_events", event.id, origin)
    record = replace(
        record,
        events=without(record.events, event),
        mentions=tuple(replace(each, event=None) if each.event == event.id else each for each in record.mentions),
    )
    record = settle(record, event.id, [layer for layer in LAYERS if layer != "entity_coreference"])
    held = {
        *(mention for other in record.events for mention in other.arguments),
        *(mention for chain in record.entity_chains for mention in chain.mentions),
        *(end for link in record.entity_links for end in (link.source, link.target)),
    }
    for argument in event.arguments:
        if argument not in held:
            record = delete_mention(record, argument, origin)
    return record


def add_mention(record: Record, step: AddMention, origin: Origin) -> Record:
    if any(mention.id == step.id for mention in record.mentions):
        raise UserError(f"there already is a mention {step.id}")
    mention = _with_span_of_its_event(record, Mention(**given(step), origin=origin))
    record = replace(record, mentions=(*record.mentions, mention))
    return reopen_for(_tied(record, mention.span, origin), mention.id, ["entity_coreference"])


def update_mention(record: Record, step: UpdateMention, origin: Origin) -> Record:
    old = find(record.mentions, step.id, "mention")
    fields = given(step)
    new = replace(old, **fields)
    if "subtype" not in fields and new.role and new.subtype not in SUBTYPES[new.role]:
        new = replace(new, subtype=None)
    if new.event != old.event:
        new = _with_span_of_its_event(record, new)
    if new == old:
        return record
    record = replace(record, mentions=swapped(record.mentions, old, replace(new, origin=mixed(old.origin, origin))))
    if new.event is not None and new.span != old.span:
        return update_event(record, UpdateEvent(new.event, span=new.span), origin)
    return record


def delete_mention(record: Record, identifier: str, origin: Origin) -> Record:
    mention = find(record.mentions, identifier, "mention")
    record = forget(record, "entity_coreference", mention.id, origin)
    record = replace(
        record,
        mentions=without(record.mentions, mention),
        events=tuple(_detached(event, mention.id) for event in record.events),
    )
    return settle(record, mention.id, ["entity_coreference"])


def attach_argument(record: Record, event_id: str, mention_id: str) -> Record:
    event = find(record.events, event_id, "event")
    if find(record.mentions, mention_id, "mention").id in event.arguments:
        return record
    attached = replace(event, arguments=(*event.arguments, mention_id))
    return replace(record, events=swapped(record.events, event, attached))


def detach_argument(record: Record, event_id: str, mention_id: str) -> Record:
    event = find(record.events, event_id, "event")
    mention = find(record.mentions, mention_id, "mention")
    return replace(record, events=swapped(record.events, event, _detached(event, mention.id)))


def _event_fields(step: AddEvent | UpdateEvent) -> dict[str, Any]:
    fields = given(step)
    if "action" in fields:
        fields["action"] = tuple(sorted(set(fields["action"] or ())))
    return fields


def _tied(record: Record, span: Span, origin: Origin) -> Record:
    """An event and a thing with the same words are one, whichever of the two suggestions is accepted first."""
    if origin != "accepted" or not (event := next((each for each in record.events if each.span == span), None)):
        return record
    mentions = (
        replace(each, event=event.id) if (each.span, each.role, each.event) == (span, "nonhuman", None) else each
        for each in record.mentions
    )
    return replace(record, mentions=tuple(mentions))


def _detached(event: Event, mention: str) -> Event:
    if mention not in event.arguments:
        return event
    return replace(event, arguments=tuple(argument for argument in event.arguments if argument != mention))


def _with_span_of_its_event(record: Record, mention: Mention) -> Mention:
    if mention.event is None:
        return mention
    return replace(mention, span=find(record.events, mention.event, "event").span)
