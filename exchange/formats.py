"""Which module reads or writes which format."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePath

from corpus.errors import UserError
from corpus.record import Record
from exchange import jsonl, plain_text
from exchange.sources import Found, Source

Reader = Callable[[Source], Iterator[Found]]


@dataclass(frozen=True)
class Writer:
    write: Callable[[Iterable[Record]], Iterator[bytes]]
    suffix: str
    media_type: str


READERS: dict[str, Reader] = {".jsonl": jsonl.read, ".txt": plain_text.read}
WRITERS: dict[str, Writer] = {"jsonl": Writer(jsonl.write_lines, ".jsonl", "application/x-ndjson")}


def is_readable(name: str) -> bool:
    return PurePath(name).suffix.lower() in READERS


def reader_for(name: str) -> Reader:
    if not is_readable(name):
        raise UserError(f"{name}: cannot read this kind of file; the kinds that can be read are {', '.join(READERS)}")
    return READERS[PurePath(name).suffix.lower()]
