"""Text from a file, and errors that say where in the file they arose."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from corpus.errors import TooLarge, UserError

# What the "surrogateescape" handler makes of bytes that do not decode; it lets us name their line.
_UNDECODED = re.compile("[\ud800-\udfff]")
_PIECE = 1024**2


@contextmanager
def at_place(place: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise (TooLarge if isinstance(error, TooLarge) else UserError)(f"{place}: {error}") from None


def open_file(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None


def numbered_lines(file: IO[bytes], *, name: str, encoding: str | None, longest: int) -> Iterator[tuple[int, str]]:
    """Lines with their endings untouched, without a leading BOM. `file` stays open."""
    number = 0
    with _decoded(file, name, encoding) as text:
        while line := text.readline(longest + 1):
            number += 1
            if "\0" in line or not line.isascii():
                _check(line, name, number, encoding)
            if len(line) > longest:
                raise TooLarge(f"{name}, line {number}: longer than the limit of {longest:,} characters")
            yield number, line.removeprefix("\ufeff") if number == 1 else line


def text_pieces(file: IO[bytes], *, name: str, encoding: str | None) -> Iterator[str]:
    """The same text, for formats in which one line can be the whole file."""
    number, mark = 1, "\ufeff"
    with _decoded(file, name, encoding) as text:
        while piece := text.read(_PIECE):
            _check(piece, name, number, encoding)
            yield piece.removeprefix(mark)
            number, mark = number + piece.count("\n"), ""


def head_of(file: IO[bytes], *, name: str, encoding: str | None) -> str:
    """Enough of the file's beginning to tell its format by."""
    with _decoded(io.BytesIO(file.read(64 * 1024)), name, encoding, errors="replace") as text:
        file.seek(0)
        return text.read().removeprefix("\ufeff")


@contextmanager
def _decoded(file: IO[bytes], name: str, encoding: str | None, errors: str = "surrogateescape") -> Iterator[IO[str]]:
    try:
        text = io.TextIOWrapper(file, encoding=encoding or "utf-8", errors=errors, newline="")
    except LookupError:
        raise UserError(f"{encoding!r} is not a known text encoding") from None
    try:
        yield text
    except UnicodeError:
        raise _not_decodable(name, encoding) from None
    finally:
        if not file.closed:
            text.detach()


def _check(text: str, name: str, number: int, encoding: str | None) -> None:
    if undecoded := _UNDECODED.search(text):
        number += text.count("\n", 0, undecoded.start())
        raise _not_decodable(f"{name}, line {number}", encoding)
    if "\0" in text:
        number += text.count("\n", 0, text.index("\0"))
        raise UserError(f"{name}, line {number}: contains a NUL character, which cannot be stored")


def _not_decodable(place: str, encoding: str | None) -> UserError:
    return UserError(
        f"{place}: not valid {encoding or 'UTF-8'}. Save the file as UTF-8, or name its encoding "
        "(such as windows-1252 or utf-16) with --encoding or in the upload form"
    )
