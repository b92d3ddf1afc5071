"""What a reader is given, and what it gives back."""

from dataclasses import dataclass, field
from typing import IO

from corpus.record import Record


@dataclass(frozen=True)
class ReadOptions:
    """`headlines` puts the title in front of a text that has no offsets, since headlines are annotated too."""

    encoding: str | None = None
    headlines: bool = True


@dataclass(frozen=True)
class Source:
    """One seekable file. `name` is what messages call it; `stem` names a document that has no id of its own."""

    file: IO[bytes]
    name: str
    stem: str
    options: ReadOptions = field(default_factory=ReadOptions)


@dataclass(frozen=True)
class Found:
    """A valid record with an id. `place` is the file and the line or row, for messages."""

    record: Record
    file: str
    place: str
