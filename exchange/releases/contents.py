"""A release's records. All have the same keys and types, so that Arrow, and with it `datasets`, can load them."""

from datetime import datetime
from hashlib import sha256
from typing import Any

from corpus.record import Record
from corpus.record_json import record_to_json

README, CARD, LEFT_OUT, CHECKSUMS = DESCRIBING_FILES = ("README.md", "card.json", "left-out.json", "SHA256SUMS")

_SPAN = ["int64"]
_ORIGIN = {"origin": "string"}
_LINK = {"source": "string", "target": "string", "type": "string", **_ORIGIN}
_TEXT = {"title": "string", "text": "string"}
_INSTEAD_OF_TEXT = {"text_sha256": "string", "text_length": "int64"}
_DETAILS = ("id", "source", "url", "language", "cluster", "split", "duplicate_of", "annotator")
_REST = {
    "published": "date32",
    "blind": "bool",
    "layers": ["string"],
    "sentences": [_SPAN],
    "names": [{"span": _SPAN, "type": "string"}],
    "events": [
        {
            "id": "string",
            "span": _SPAN,
            "action": [_SPAN],
            **dict.fromkeys(("prominence", "sentiment", "realis"), "string"),
            "arguments": ["string"],
            **_ORIGIN,
        }
    ],
    "mentions": [{"id": "string", "span": _SPAN, **dict.fromkeys(("role", "subtype", "event"), "string"), **_ORIGIN}],
    "entity_chains": [{"mentions": ["string"], **_ORIGIN}],
    "entity_links": [_LINK],
    "event_chains": [{"events": ["string"], "concept": "string", **_ORIGIN}],
    "event_links": [_LINK],
    "complex_events": [{"events": ["string"], "label": "string", "scope": [_SPAN], **_ORIGIN}],
    "concepts": [dict.fromkeys(("id", "label", "description", "parent"), "string")],
}


def shape(*, with_text: bool) -> dict[str, Any]:
    return dict.fromkeys(_DETAILS, "string") | (_TEXT if with_text else _INSTEAD_OF_TEXT) | _REST


def released_json(record: Record, *, with_text: bool) -> dict[str, Any]:
    """Notes and unknown keys stay behind: they are not data, and may quote the text."""
    data = record_to_json(record)
    data |= {"text_sha256": sha256(record.text.encode()).hexdigest(), "text_length": len(record.text)}
    # Arrow would read some forms as moments and others as text.
    data["published"] = record.published and datetime.fromisoformat(record.published).date().isoformat()
    released = {}
    for key, kind in shape(with_text=with_text).items():
        has_objects = isinstance(kind, list) and isinstance(kind[0], dict)
        released[key] = [{name: item[name] for name in kind[0]} for item in data[key]] if has_objects else data[key]
    return released


def features(kind: dict[str, Any]) -> list[dict[str, Any]]:
    """The shape as a data card's header declares it to `datasets`."""
    return [{"name": name, **_feature(inner)} for name, inner in kind.items()]


def _feature(kind: Any) -> dict[str, Any]:
    if isinstance(kind, str):
        return {"dtype": kind}
    (item,) = kind
    return {"list": features(item) if isinstance(item, dict) else item if isinstance(item, str) else _feature(item)}
