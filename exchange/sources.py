"""What a reader is given, and what it gives back."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO

from corpus.errors import TooLarge, UserError
from corpus.limits import MAX_CHARACTERS
from corpus.record import Record
from corpus.validation import validate
from exchange.archives import Budget, Entry, Folder
from exchange.importing.report import Report
from exchange.layers.found import Layered
from exchange.layers.inventory import Inventory
from exchange.layers.mapping import LayerMapping
from exchange.layers.to_record import to_record
from exchange.reading import numbered_lines

_LISTED_PROBLEMS = 100
_EXAMPLE_LENGTH = 60


@dataclass(frozen=True)
class ReadOptions:
    """`headlines` puts the title in front of a text that has no offsets, since headlines are annotated too.

    `cluster` is for the documents whose file names none. Without a `mapping`, the one that the project has saved holds.
    """

    encoding: str | None = None
    headlines: bool = True
    cluster: str | None = None
    mapping: LayerMapping | None = None


class Problems(UserError):
    """Everything that is wrong with an import."""


@dataclass
class Reading:
    """What all the files of one import share. `stored_text` looks a document up in the project."""

    options: ReadOptions = field(default_factory=ReadOptions)
    report: Report = field(default_factory=Report)
    stored_text: Callable[[str], str | None] = lambda key: None
    problems: list[str] = field(default_factory=list)
    formats: Counter[str] = field(default_factory=Counter)
    budget: Budget = field(default_factory=Budget)

    def __post_init__(self) -> None:
        self.inventory = Inventory(self.options.mapping or LayerMapping())

    @contextmanager
    def checking(self, place: str = "") -> Iterator[None]:
        """Notes a refusal and goes on, so that all problems can be listed at once."""
        try:
            yield
        except Problems:
            raise
        except UserError as error:
            self.problems.append(str(error) if str(error).startswith(place) else f"{place}: {error}")
            if isinstance(error, TooLarge):
                self.refuse_problems()
            if len(self.problems) >= _LISTED_PROBLEMS:
                self.problems.append(f"Reading stopped after {_LISTED_PROBLEMS} problems.")
                self.refuse_problems()

    def refuse_problems(self) -> None:
        if self.problems:
            raise Problems("\n".join(self.problems))

    def leave(self, reason: str, example: str, count: int = 1) -> None:
        self.report.leave(reason, " ".join(example[:_EXAMPLE_LENGTH].split()), count)

    def record_of(self, layered: Layered) -> Record:
        """Mapped and valid."""
        if not layered.exact_text and (text := self.stored_text(layered.record.id or "")):
            layered.adopt_text(text)
        record = to_record(layered, self.inventory, self.leave)
        validate(record)
        return record


@dataclass(frozen=True)
class Source:
    """One seekable file. `name` is what messages call it; `stem` names a document that has no id of its own.

    `folder` has the files beside it, for the formats that come in pairs.
    """

    file: IO[bytes]
    entry: Entry
    folder: Folder
    reading: Reading

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def stem(self) -> str:
        return self.entry.stem

    def lines(self, longest: int = 8 * MAX_CHARACTERS) -> Iterator[tuple[int, str]]:
        encoding = self.reading.options.encoding
        return numbered_lines(self.file, name=self.name, encoding=encoding, longest=longest)

    def refuse(self, line: int, message: str) -> UserError:
        return UserError(f"{self.name}, line {line}: {message}")


@dataclass(frozen=True)
class Found:
    """A valid record with an id. `place` is the file and the line or row, for messages."""

    record: Record
    file: str
    place: str


@dataclass(frozen=True)
class FoundLayers:
    """A document whose annotations have yet to be mapped."""

    layered: Layered
    place: str
