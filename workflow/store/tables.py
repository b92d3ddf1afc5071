"""An annotation's content as rows, and back.

A row's id is its annotation's id followed by its place in the record. So the rows are a function of the record:
an import needs no ids back from the database, and an edit writes just the rows that differ. Nothing outside an
annotation refers to these ids; history and suggestions use the record's own.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from coreference import models as coreference
from corpus.fields import pack, unpack
from corpus.record import (
    ComplexEvent,
    EntityChain,
    Event,
    EventChain,
    Group,
    Link,
    Mention,
    Note,
    Record,
    Span,
)
from corpus.rows import Row, Table, TableSet
from events import models as events

Rows = dict[Table, list[Row]]

_PLACE_BITS = 24
_LABEL = ("origin", "score", "extra")


def _table(model: type[events.Content], *columns: str) -> Table:
    return Table(model, ("id", "annotation_id", *columns))


EVENTS = _table(events.Event, "key", "start", "end", "prominence", "sentiment", "realis", *_LABEL)
ACTIONS = _table(events.ActionFragment, "event_id", "start", "end")
MENTIONS = _table(events.Mention, "key", "start", "end", "role", "subtype", "event_id", *_LABEL)
ARGUMENTS = _table(events.Argument, "event_id", "mention_id")
ENTITY_CHAINS = _table(coreference.EntityChain, *_LABEL)
ENTITY_CHAIN_MEMBERS = _table(coreference.EntityChainMember, "group_id", "member_id")
EVENT_CHAINS = _table(coreference.EventChain, "concept_id", *_LABEL)
EVENT_CHAIN_MEMBERS = _table(coreference.EventChainMember, "group_id", "member_id")
COMPLEX_EVENTS = _table(events.ComplexEvent, "label", *_LABEL)
COMPLEX_EVENT_MEMBERS = _table(events.ComplexEventMember, "group_id", "member_id")
ENTITY_LINKS = _table(coreference.EntityLink, "source_id", "target_id", "type", *_LABEL)
EVENT_LINKS = _table(coreference.EventLink, "source_id", "target_id", "type", *_LABEL)
NOTES = _table(events.Note, "key", "start", "end", "text", "extra")

TABLES = (
    EVENTS,
    ACTIONS,
    MENTIONS,
    ARGUMENTS,
    ENTITY_CHAINS,
    ENTITY_CHAIN_MEMBERS,
    EVENT_CHAINS,
    EVENT_CHAIN_MEMBERS,
    COMPLEX_EVENTS,
    COMPLEX_EVENT_MEMBERS,
    ENTITY_LINKS,
    EVENT_LINKS,
    NOTES,
)

CONTENT = TableSet(TABLES, by="annotation_id")
CHAINED_EVENTS = TableSet((EVENTS, ACTIONS, EVENT_CHAINS, EVENT_CHAIN_MEMBERS), by="annotation_id")


def rows_of(annotation: int, record: Record, concept_ids: Mapping[str, int]) -> Rows:
    first = annotation << _PLACE_BITS
    event_ids = {event.id: place for place, event in enumerate(record.events, first)}
    mention_ids = {mention.id: place for place, mention in enumerate(record.mentions, first)}

    def members(groups: Sequence[Group], ids: dict[str, int]) -> list[Row]:
        return [(place, ids[member]) for place, group in enumerate(groups, first) for member in group.members]

    def links(items: Sequence[Link], ids: dict[str, int]) -> list[Row]:
        return [(ids[link.source], ids[link.target], link.type, *_label(link)) for link in items]

    values: Rows = {
        EVENTS: [(e.id, *e.span, e.prominence, e.sentiment, e.realis, *_label(e)) for e in record.events],
        ACTIONS: [(event_ids[e.id], *fragment) for e in record.events for fragment in e.action],
        MENTIONS: [
            (m.id, *m.span, m.role, m.subtype, m.event and event_ids[m.event], *_label(m)) for m in record.mentions
        ],
        ARGUMENTS: [(event_ids[e.id], mention_ids[argument]) for e in record.events for argument in e.arguments],
        ENTITY_CHAINS: [_label(chain) for chain in record.entity_chains],
        ENTITY_CHAIN_MEMBERS: members(record.entity_chains, mention_ids),
        EVENT_CHAINS: [(chain.concept and concept_ids[chain.concept], *_label(chain)) for chain in record.event_chains],
        EVENT_CHAIN_MEMBERS: members(record.event_chains, event_ids),
        COMPLEX_EVENTS: [(group.label, *_label(group)) for group in record.complex_events],
        COMPLEX_EVENT_MEMBERS: members(record.complex_events, event_ids),
        ENTITY_LINKS: links(record.entity_links, mention_ids),
        EVENT_LINKS: links(record.event_links, event_ids),
        NOTES: [(note.id, *(note.span or (None, None)), note.text, pack(note.extra)) for note in record.notes],
    }
    return {
        table: [(place, annotation, *row) for place, row in enumerate(rows, first)] for table, rows in values.items()
    }


def content_of(rows: Rows, concept_keys: Mapping[int, str]) -> dict[str, Any]:
    """The parts of a record that one annotation's rows hold."""
    event_keys = {row[0]: row[2] for row in rows[EVENTS]}
    mention_keys = {row[0]: row[2] for row in rows[MENTIONS]}
    actions: dict[int, list[Span]] = defaultdict(list)
    for _, _, event, start, end in rows[ACTIONS]:
        actions[event].append(Span(start, end))
    arguments = _members(rows[ARGUMENTS], mention_keys)
    in_entity_chain = _members(rows[ENTITY_CHAIN_MEMBERS], mention_keys)
    in_event_chain = _members(rows[EVENT_CHAIN_MEMBERS], event_keys)
    in_complex_event = _members(rows[COMPLEX_EVENT_MEMBERS], event_keys)

    def links(table: Table, keys: dict[int, str]) -> tuple[Link, ...]:
        return tuple(
            Link(keys[source], keys[target], kind, origin, score, unpack(extra))
            for _, _, source, target, kind, origin, score, extra in rows[table]
        )

    return {
        "events": tuple(
            Event(
                key,
                Span(start, end),
                tuple(actions[pk]),
                prominence,
                sentiment,
                realis,
                tuple(arguments[pk]),
                origin,
                score,
                unpack(extra),
            )
            for pk, _, key, start, end, prominence, sentiment, realis, origin, score, extra in rows[EVENTS]
        ),
        "mentions": tuple(
            Mention(key, Span(start, end), role, subtype, event and event_keys[event], origin, score, unpack(extra))
            for _, _, key, start, end, role, subtype, event, origin, score, extra in rows[MENTIONS]
        ),
        "entity_chains": tuple(
            EntityChain(tuple(in_entity_chain[pk]), origin, score, unpack(extra))
            for pk, _, origin, score, extra in rows[ENTITY_CHAINS]
        ),
        "event_chains": tuple(
            EventChain(tuple(in_event_chain[pk]), concept and concept_keys[concept], origin, score, unpack(extra))
            for pk, _, concept, origin, score, extra in rows[EVENT_CHAINS]
        ),
        "complex_events": tuple(
            ComplexEvent(tuple(in_complex_event[pk]), label, origin, score, unpack(extra))
            for pk, _, label, origin, score, extra in rows[COMPLEX_EVENTS]
        ),
        "entity_links": links(ENTITY_LINKS, mention_keys),
        "event_links": links(EVENT_LINKS, event_keys),
        "notes": tuple(
            Note(key, text, None if start is None else Span(start, end), unpack(extra))
            for _, _, key, start, end, text, extra in rows[NOTES]
        ),
    }


def _members(rows: list[Row], keys: dict[int, str]) -> dict[int, list[str]]:
    members = defaultdict(list)
    for _, _, group, member in rows:
        members[group].append(keys[member])
    return members


def _label(item: Event | Mention | Group | Link) -> Row:
    return item.origin, item.score, pack(item.extra)
