"""Our own format: one record on each line."""

import re
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import msgspec

from corpus.errors import UserError
from corpus.limits import MAX_RECORD_BYTES
from corpus.record import Record
from corpus.record_json import contains_nul, record_from_json, record_to_json
from corpus.validation import validate
from exchange.articles import Leave, has_crlf, has_offsets, with_headline, with_id, with_our_keys, with_unix_line_ends
from exchange.reading import at_place, numbered_lines, open_file
from exchange.sources import Found, Source

Objects = Generator[tuple[int, str], None, None]

_OFFSET_KEYS = ("events", "mentions", "layers", "sentences", "names")
_HALF_A_CHARACTER = re.compile(r"(?<!\\)\\ud[89ab]..(?!\\ud[c-f])", re.IGNORECASE)


def read(source: Source) -> Iterator[Found]:
    return read_objects(
        source, lambda: ((number, line) for number, line in source.lines(MAX_RECORD_BYTES) if line.strip())
    )


def read_objects(source: Source, objects: Callable[[], Objects]) -> Iterator[Found]:
    """For import: raw articles follow the rules for rows. `objects` gives each object's line number and JSON."""
    keeps_crlf = None
    for number, written in objects():
        place = f"{source.name}, line {number}"
        with source.reading.checking(place):
            record = _article(written, source.reading.leave)
            if has_offsets(record):
                keeps_crlf = True
            else:
                if has_crlf(record):
                    keeps_crlf = _has_offsets_anywhere(source, objects) if keeps_crlf is None else keeps_crlf
                    record = record if keeps_crlf else with_unix_line_ends(record)
                record = with_headline(record) if source.reading.options.headlines else record
            yield Found(with_id(record), source.name, place)


def read_records(path: Path) -> Iterator[Record]:
    """Valid records, exactly as written."""
    with open_file(path) as file:
        for number, line in numbered_lines(file, name=str(path), encoding=None, longest=MAX_RECORD_BYTES):
            if line.strip():
                with at_place(f"{path}, line {number}"):
                    record = _valid(decode(line))
                yield record


def write_lines(records: Iterable[Record]) -> Iterator[bytes]:
    for record in records:
        yield msgspec.json.encode(record_to_json(record)) + b"\n"


def decode(written: str) -> Any:
    try:
        data = msgspec.json.decode(written)
    except (msgspec.DecodeError, RecursionError) as error:
        if _HALF_A_CHARACTER.search(written):
            raise UserError("the record has half of a character, as when a text is cut inside an emoji") from None
        raise UserError(f"not a JSON object on one line: {error}") from None
    if "\\u0000" in written and contains_nul(data):
        raise UserError("the record contains a NUL character (\\u0000), which cannot be stored")
    return data


def _has_offsets_anywhere(source: Source, objects: Callable[[], Objects]) -> bool:
    position = source.file.tell()
    source.file.seek(0)
    found = False
    # What is wrong with the file is reported when the first reading gets there.
    with suppress(UserError), closing(objects()) as again:
        found = any(has_offsets(_article(written, lambda *_: None)) for _, written in again)
    source.file.seek(position)
    return found


def _article(written: str, leave: Leave) -> Record:
    data = decode(written)
    is_raw = isinstance(data, dict) and not any(key in data for key in _OFFSET_KEYS)
    return _valid(with_our_keys(data, leave) if is_raw else data)


def _valid(data: object) -> Record:
    record = record_from_json(data)
    validate(record)
    return record
