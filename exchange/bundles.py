"""An export with files for each record: a ZIP with a folder for each annotator, and an index of what else is known."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from posixpath import basename, dirname, join
from tempfile import TemporaryFile
from typing import IO

import msgspec

from corpus.errors import UserError
from corpus.limits import MAX_RECORD_BYTES
from corpus.record import Record
from corpus.record_json import record_from_json, record_to_json
from exchange import jsonl
from exchange.archives import Entry, Folder
from exchange.layers.found import Layered
from exchange.losses import Losses
from exchange.reading import at_place, numbered_lines
from exchange.writing import zipped

INDEX = "samenloop-index.jsonl"
LOSSES = "samenloop-losses.log"
_DETAILS = "id title source url published language cluster annotator layers concepts split blind approved duplicate_of"

# The files of one record, by suffix.
WriteOne = Callable[[Record, Losses], dict[str, bytes]]


def write_bundle(
    records: Iterable[Record], losses: Losses, write_one: WriteOne, shared: dict[str, bytes]
) -> Iterator[bytes]:
    def files() -> Iterator[tuple[str, bytes | IO[bytes]]]:
        yield from shared.items()
        with TemporaryFile() as index:
            for record in records:
                stem = f"{_file_name(record.annotator) if record.annotator else '+raw'}/{_file_name(record.id or '')}"
                losses.count_all(record, "origins of chains and links", "scores and unknown keys of annotations")
                yield from ((stem + suffix, content) for suffix, content in write_one(record, losses).items())
                index.write(msgspec.json.encode({"file": stem, "record": _details(record)}) + b"\n")
            yield INDEX, index
        yield LOSSES, "".join(f"{line}\n" for line in losses.lines()).encode()

    return zipped(files())


class Index:
    """Gives the documents of our own export their details back."""

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self._places: dict[str, int] = {}

    def add(self, index: Entry) -> None:
        with index.open() as file:
            for number, line in numbered_lines(file, name=index.name, encoding=None, longest=MAX_RECORD_BYTES):
                with at_place(f"{index.name}, line {number}"):
                    listed = jsonl.decode(line)
                    if not (isinstance(listed, dict) and isinstance(listed.get("file"), str)):
                        raise UserError("names no file")
                    self._places[join(dirname(index.path), listed["file"])] = self._spool.tell()
                    self._spool.write(msgspec.json.encode(listed.get("record")) + b"\n")

    def complete(self, layered: Layered, entry: Entry) -> None:
        if (place := self._places.get(entry.stem)) is None:
            return
        self._spool.seek(place)
        details = msgspec.json.decode(self._spool.readline())
        listed = record_from_json(details | {"text": layered.record.text} if isinstance(details, dict) else None)
        layered.record = replace(listed, id=listed.id or layered.record.id, sentences=layered.record.sentences)
        layered.finished = listed.layers


@contextmanager
def open_index(folder: Folder) -> Iterator[Index]:
    with TemporaryFile() as spool:
        index = Index(spool)
        for entry in folder.entries.values():
            if basename(entry.path) == INDEX:
                index.add(entry)
        yield index


def _details(record: Record) -> dict[str, object]:
    details = {name: getattr(record, name) for name in _DETAILS.split()}
    notes = tuple(note for note in record.notes if not note.span)
    data = record_to_json(Record("", **details, notes=notes))
    return {key: value for key, value in data.items() if value or value is False} | (record.extra or {})


def _file_name(name: str) -> str:
    """A name that had to change gets a hash, which keeps it apart from the others."""
    safe = re.sub(r"^[.]|[^\w.-]", "_", name, flags=re.ASCII)[:80]
    is_kept = safe == name and name != "__MACOSX"
    return name if is_kept else f"{safe}+{sha256(name.encode()).hexdigest()[:8]}"
