"""The rules for an article that comes as one row of many."""

import re
from collections.abc import Callable
from dataclasses import fields, replace
from datetime import date, datetime
from hashlib import sha256
from typing import Any

import msgspec

from corpus.dutch.calendar import MONTHS, SHORT_MONTHS, WEEKDAYS
from corpus.errors import UserError
from corpus.record import Record

Leave = Callable[[str, str], None]

# Where a file has two names for one column, the earlier one here is taken.
COLUMNS = {
    "text": "text tekst artikeltekst fulltext body content inhoud artikel article bericht",
    "title": "title titel headline kop",
    "published": "published date datum publicatiedatum publicationdate publishedat publishdate gepubliceerd",
    "source": "source bron krant medium",
    "url": "url link",
    "id": "id",
    "language": "language taal",
    "cluster": "cluster",
}
_RANKS = {name: (key, rank) for key, names in COLUMNS.items() for rank, name in enumerate(names.split())}
_RECORD_KEYS = frozenset(field.name for field in fields(Record))
_MONTHS = MONTHS | SHORT_MONTHS
_TIME = r"(?:(?:t|,?\s+(?:om\s+|at\s+)?)\d{1,2}[:.]\d\d.{0,20})?"
_DAY, _YEAR, _NUMBER, _NAME = r"(?P<day>\d\d?)", r"(?P<year>\d{4})", r"(?P<month>\d\d?)", r"(?P<month>[a-z]+)\.?"
_WEEKDAY = rf"(?:(?:{'|'.join(WEEKDAYS)}|ma|di|wo|do|vr|za|zo|mon|tue|wed|thu|fri|sat|sun)[.,]?\s+)?"
_DATES = [
    re.compile(_WEEKDAY + form + _TIME, re.ASCII)
    for form in (
        rf"{_YEAR}[-/.]{_NUMBER}[-/.]{_DAY}",
        rf"{_DAY}[-/. ]{_NUMBER}[-/. ]{_YEAR}",
        rf"{_DAY}(?:st|nd|rd|th|e|\.)?[-\s]+{_NAME},?[-\s]+{_YEAR}",
        rf"{_NAME}\s+{_DAY}(?:st|nd|rd|th)?,?\s+{_YEAR}",
        rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)",
    )
]


def find_columns(names: list[str]) -> dict[str, int]:
    """For each of the record's keys that the names have, the place of its name."""
    known = sorted((_RANKS[plain], place) for place, name in enumerate(names) if (plain := _plain(name)) in _RANKS)
    return {key: place for (key, _), place in reversed(known)}


def spare_name(name: str) -> str:
    """The key under which a column that we do not know is kept."""
    return f"column_{name}" if name in _RECORD_KEYS else name


def with_our_keys(data: dict[str, Any], leave: Leave) -> dict[str, Any]:
    """A JSON article with Dutch or capitalised keys, or a date as people write it, in the record's own terms."""
    keys = [key for key, value in data.items() if not isinstance(value, dict | list)]
    renamed = {keys[place]: key for key, place in find_columns(keys).items() if key not in data}
    data = {renamed.get(key, key): value for key, value in data.items()}
    if isinstance(published := data.get("published"), str) and not _is_iso(published):
        data["published"] = parse_date(published)
        note_doubtful_date(published, leave)
    return data


def note_doubtful_date(written: str, leave: Leave) -> None:
    """One with slashes could be month first, as an American Excel writes its dates."""
    match = re.match(r"\s*(\d\d?)/(\d\d?)/", written)
    if match and 12 >= int(match[1]) != int(match[2]):
        leave("dates with slashes, which were read as day first", written)


def parse_date(written: str) -> str | None:
    """Numbers are year first or day first."""
    if not (plain := " ".join(written.lower().split())):
        return None
    for form in _DATES:
        if match := form.fullmatch(plain):
            month = int(match["month"]) if match["month"].isdigit() else _MONTHS.get(match["month"], 0)
            try:
                return date(int(match["year"]), month, int(match["day"])).isoformat()
            except ValueError:
                break
    raise UserError(
        f"the published date {written[:40]!r} cannot be read; write it as YYYY-MM-DD, DD-MM-YYYY or 3 februari 2021"
    )


def has_offsets(record: Record) -> bool:
    """Offsets pin the text down: nothing in it may be changed."""
    spans = record.events or record.mentions or record.notes
    return bool(spans or record.layers or record.sentences is not None or record.names is not None)


def has_crlf(record: Record) -> bool:
    return "\r\n" in record.text or "\r\n" in (record.title or "")


def with_unix_line_ends(record: Record) -> Record:
    return replace(
        record, text=record.text.replace("\r\n", "\n"), title=record.title and record.title.replace("\r\n", "\n")
    )


def with_headline(record: Record) -> Record:
    title = (record.title or "").strip()
    if not title or record.text.lstrip().startswith(title):
        return record
    return replace(record, text=f"{record.title}\n\n{record.text}")


def with_id(record: Record) -> Record:
    if record.id is not None:
        return record
    identity = msgspec.json.encode([record.text, record.title, record.source, record.published])
    return replace(record, id=sha256(identity).hexdigest()[:16])


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name[:40].lower()))


def _is_iso(written: str) -> bool:
    try:
        datetime.fromisoformat(written)
    except ValueError:
        return False
    return True
