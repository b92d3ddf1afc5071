"""Our own format: one record on each line."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import IO

import msgspec

from corpus.errors import UserError
from corpus.limits import MAX_RECORD_BYTES
from corpus.record import Record
from corpus.record_json import contains_nul, record_from_json, record_to_json
from corpus.validation import validate
from exchange.articles import has_offsets, with_headline, with_id, with_unix_line_ends
from exchange.reading import at_place, numbered_lines, open_file
from exchange.sources import Found, Source


def read_numbered(
    file: IO[bytes], *, name: str, encoding: str | None = None
) -> Generator[tuple[int, Record], None, None]:
    """Valid records with their line numbers, exactly as written."""
    for number, line in numbered_lines(file, name=name, encoding=encoding, longest=MAX_RECORD_BYTES):
        if line.strip():
            with at_place(f"{name}, line {number}"):
                record = _parse(line)
            yield number, record


def read(source: Source) -> Iterator[Found]:
    """For import: raw articles follow the rules for rows."""
    keeps_crlf = None
    for number, record in read_numbered(source.file, name=source.name, encoding=source.options.encoding):
        if has_offsets(record):
            keeps_crlf = True
        else:
            if "\r\n" in record.text or "\r\n" in (record.title or ""):
                keeps_crlf = _has_offsets_anywhere(source) if keeps_crlf is None else keeps_crlf
                record = record if keeps_crlf else with_unix_line_ends(record)
            record = with_headline(record) if source.options.headlines else record
        yield Found(with_id(record), source.name, f"{source.name}, line {number}")


def read_records(path: Path) -> Iterator[Record]:
    with open_file(path) as file:
        for _, record in read_numbered(file, name=str(path)):
            yield record


def write_lines(records: Iterable[Record]) -> Iterator[bytes]:
    for record in records:
        yield msgspec.json.encode(record_to_json(record)) + b"\n"


def _has_offsets_anywhere(source: Source) -> bool:
    position = source.file.tell()
    source.file.seek(0)
    with closing(read_numbered(source.file, name=source.name, encoding=source.options.encoding)) as records:
        found = any(has_offsets(record) for _, record in records)
    source.file.seek(position)
    return found


def _parse(line: str) -> Record:
    try:
        data = msgspec.json.decode(line)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(f"not a JSON object on one line: {error}") from None
    if "\\u0000" in line and contains_nul(data):
        raise UserError("the record contains a NUL character (\\u0000), which cannot be stored")
    record = record_from_json(data)
    validate(record)
    return record
