"""Lines of text from a file, and errors that say where in the file they arose."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from corpus.errors import UserError

# What the "surrogateescape" handler makes of bytes that do not decode; it lets us name their line.
_UNDECODED = re.compile("[\udc80-\udcff]")


@contextmanager
def at_place(place: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"{place}: {error}") from None


def open_file(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None


def numbered_lines(file: IO[bytes], *, name: str, encoding: str | None, longest: int) -> Iterator[tuple[int, str]]:
    """Lines with their endings untouched, without a leading BOM. `file` stays open."""
    try:
        text = io.TextIOWrapper(file, encoding=encoding or "utf-8", errors="surrogateescape", newline="")
    except LookupError:
        raise UserError(f"{encoding!r} is not a known text encoding") from None
    number = 0
    try:
        while line := text.readline(longest + 1):
            number += 1
            if not line.isascii() and _UNDECODED.search(line):
                raise _not_decodable(name, number, encoding)
            if "\0" in line:
                raise UserError(f"{name}, line {number}: contains a NUL character, which cannot be stored")
            if len(line) > longest:
                raise UserError(f"{name}, line {number}: longer than the limit of {longest:,} characters")
            yield number, line.removeprefix("\ufeff") if number == 1 else line
    except UnicodeError:
        raise _not_decodable(name, number + 1, encoding) from None
    finally:
        if not file.closed:
            text.detach()


def _not_decodable(name: str, number: int, encoding: str | None) -> UserError:
    return UserError(
        f"{name}, line {number}: not valid {encoding or 'UTF-8'}. Save the file as UTF-8, or name its encoding "
        "(such as windows-1252 or utf-16) with --encoding or in the upload form"
    )
