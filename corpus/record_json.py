"""The record as a JSON object, with unknown keys carried through."""

import re
from dataclasses import fields
from typing import Any, get_args

import msgspec

from corpus import record as labels
from corpus.record import ComplexEvent, Concept, EntityChain, Event, EventChain, Link, Mention, Name, Note, Record
from corpus.scope import scopes
from corpus.validation import InvalidRecord

JsonObject = dict[str, Any]

_ITEM_TYPES: dict[str, type] = {
    "names": Name,
    "events": Event,
    "mentions": Mention,
    "entity_chains": EntityChain,
    "entity_links": Link,
    "event_chains": EventChain,
    "event_links": Link,
    "complex_events": ComplexEvent,
    "concepts": Concept,
    "notes": Note,
}
_CHOICES = {
    "layers": labels.Layer,
    "layer": labels.Layer,
    "prominence": labels.Prominence,
    "sentiment": labels.Sentiment,
    "realis": labels.Realis,
    "role": labels.Role,
    "subtype": labels.Subtype,
    "type": labels.LinkType,
    "origin": labels.Origin,
    "split": labels.Split,
}
_KNOWN_KEYS = {
    kind: {field.name for field in fields(kind)} - {"extra"} | ({"scope"} if kind is ComplexEvent else set())
    for kind in (Record, *_ITEM_TYPES.values())
}


def record_from_json(data: object) -> Record:
    """Checks the shape only: `validate` checks the meaning."""
    if not isinstance(data, dict):
        raise InvalidRecord("a record must be a JSON object")
    packed = _pack(data, Record)
    packed |= {key: str(packed[key]) for key in ("id", "cluster", "duplicate_of") if type(packed.get(key)) is int}
    for part, kind in _ITEM_TYPES.items():
        if isinstance(items := packed.get(part), list):
            packed[part] = [_pack(item, kind) if isinstance(item, dict) else item for item in items]
    try:
        return msgspec.convert(packed, Record)
    except msgspec.ValidationError as error:
        raise InvalidRecord(_with_choices(str(error))) from None


def record_to_json(record: Record) -> JsonObject:
    data = _unpack(msgspec.to_builtins(record))
    for part in _ITEM_TYPES:
        data[part] = data[part] and [_unpack(item) for item in data[part]]
    if record.complex_events and record.sentences is not None:
        for complex_event, scope in zip(data["complex_events"], scopes(record), strict=True):
            complex_event["scope"] = [tuple(sentence) for sentence in scope]
    return data


def item_to_json(item: object) -> Any:
    data = msgspec.to_builtins(item)
    return _unpack(data) if isinstance(data, dict) else data


def item_from_json(part: str, data: Any) -> Any:
    """One item of the named part of a record."""
    return getattr(record_from_json({"text": "", part: [data]}), part)[0]


def contains_nul(data: object) -> bool:
    """PostgreSQL cannot store NUL, and dropping it would shift offsets."""
    return b"\\u0000" in msgspec.json.encode(data).replace(b"\\\\", b"")


def _with_choices(message: str) -> str:
    """msgspec names a value that is not allowed, and not those that are."""
    if found := re.fullmatch(r"Invalid enum value .*\.(\w+)(?:\[\d+\])?`", message, re.DOTALL):
        return f"{message}; use one of {', '.join(get_args(_CHOICES[found[1]]))}"
    return message


def _pack(data: JsonObject, kind: type) -> JsonObject:
    known = _KNOWN_KEYS[kind]
    packed = {key: value for key, value in data.items() if value is not None and key in known}
    if not data.keys() <= known:
        packed["extra"] = {key: value for key, value in data.items() if key not in known}
    return packed


def _unpack(data: JsonObject) -> JsonObject:
    if extra := data.pop("extra", None):
        data.update(extra)
    return data
