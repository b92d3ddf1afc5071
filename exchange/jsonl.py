"""Our own format: one record on each line."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

import msgspec

from corpus.errors import UserError
from corpus.limits import MAX_RECORD_BYTES
from corpus.record import Record
from corpus.record_json import contains_nul, record_from_json, record_to_json
from corpus.validation import validate
from exchange.reading import at_line, numbered_lines, open_file


def read_numbered(file: IO[bytes], *, name: str, encoding: str | None = None) -> Iterator[tuple[int, Record]]:
    """Valid records with their line numbers, exactly as written."""
    for number, line in numbered_lines(file, name=name, encoding=encoding, longest=MAX_RECORD_BYTES):
        if line.strip():
            with at_line(name, number):
                record = _parse(line)
            yield number, record


def read_records(path: Path) -> Iterator[Record]:
    with open_file(path) as file:
        for _, record in read_numbered(file, name=str(path)):
            yield record


def write_lines(records: Iterable[Record]) -> Iterator[bytes]:
    for record in records:
        yield msgspec.json.encode(record_to_json(record)) + b"\n"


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
