"""A .json file of articles or records: an array, one object, or objects one after another. Read a piece at a time."""

import json
import re
from collections.abc import Iterator

from corpus.errors import TooLarge
from corpus.limits import MAX_RECORD_BYTES
from exchange import jsonl
from exchange.reading import text_pieces
from exchange.sources import Found, Source

_SPACE = re.compile(r"[ \t\r\n]*")
# An array under a name, as in {"artikelen": [...]}.
_WRAPPER = re.compile(
    r'\{\s*"(?:articles|artikelen|artikels|documents|documenten|records|items|rows|results|data)"\s*:\s*\[',
    re.IGNORECASE,
)
_decoder = json.JSONDecoder()


def read(source: Source) -> Iterator[Found]:
    return jsonl.read_objects(source, lambda: objects(source))


def objects(source: Source) -> jsonl.Objects:
    """Each with the line that it starts on."""
    scanner = _Scanner(source)
    is_wrapped = scanner.take(_WRAPPER)
    if is_wrapped or scanner.take(re.compile(r"\[")):
        is_first = True
        while not scanner.take(re.compile(r"\]")):
            if not is_first and not scanner.take(re.compile(",")):
                raise source.refuse(scanner.line, "not valid JSON: expected a comma or the end of the array")
            is_first = False
            yield scanner.value()
        if is_wrapped and not scanner.take(re.compile(r"\}")):
            raise source.refuse(scanner.line, "expected nothing beside the array of articles")
        if not scanner.is_at_end():
            raise source.refuse(scanner.line, "not valid JSON: there is more after the array")
    while not scanner.is_at_end():
        yield scanner.value()


class _Scanner:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._pieces = text_pieces(source.file, name=source.name, encoding=source.reading.options.encoding)
        self._buffer = ""
        self._at = 0
        self.line = 1

    def is_at_end(self) -> bool:
        self._skip_space()
        return self._at == len(self._buffer)

    def take(self, pattern: re.Pattern[str]) -> bool:
        self._skip_space()
        if match := pattern.match(self._buffer, self._at):
            self._move_to(match.end())
        return bool(match)

    def value(self) -> tuple[int, str]:
        self._skip_space()
        while True:
            try:
                _, end = _decoder.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                # Only an error at the very end, or a string that runs on, can be mended by what follows.
                is_cut = error.pos > len(self._buffer) - 16 or error.msg.startswith("Unterminated string")
                if not is_cut or not self._read_more():
                    line = self.line + self._buffer.count("\n", self._at, error.pos)
                    raise self._source.refuse(line, f"not valid JSON: {error.msg}") from None
            except (RecursionError, ValueError):
                raise self._source.refuse(self.line, "the JSON is nested too deeply, or a number too long") from None
            else:
                found = self.line, self._buffer[self._at : end]
                self._move_to(end)
                return found

    def _skip_space(self) -> None:
        while True:
            space = _SPACE.match(self._buffer, self._at)
            self._move_to(space.end() if space else self._at)
            if self._at < len(self._buffer) or not self._read_more():
                return

    def _move_to(self, position: int) -> None:
        self.line += self._buffer.count("\n", self._at, position)
        self._at = position

    def _read_more(self) -> bool:
        """Doubles what is waiting, so that a long object is parsed only a few times."""
        parts = [self._buffer[self._at :]]
        waiting, added = len(parts[0]), 0
        if waiting > MAX_RECORD_BYTES:
            raise TooLarge(
                f"{self._source.name}, line {self.line}: an object is over the limit of {MAX_RECORD_BYTES:,} characters"
            )
        for piece in self._pieces:
            parts.append(piece)
            added += len(piece)
            if added >= waiting or waiting + added > MAX_RECORD_BYTES:
                break
        if added:
            self._buffer, self._at = "".join(parts), 0
        return bool(added)
