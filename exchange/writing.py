"""Output: files that appear whole or not at all, and archives that are written while they are sent."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from corpus.errors import UserError
from exchange.losses import Losses

_CHUNK = 256 * 1024
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_file(path: Path, chunks: Iterable[bytes]) -> None:
    with replacing(path) as file:
        file.writelines(chunks)


@contextmanager
def replacing(path: Path, *, mode: int = 0o666) -> Iterator[IO[bytes]]:
    """A failure half-way leaves what was at `path` as it was."""
    if path.suffix == ".sqlite3" and path.exists():
        raise UserError(f"{path} is a database, and would be lost; name another file to write")
    # A device or a pipe must be written to and not replaced. So must a file that the shell has opened for us.
    is_output = path == Path("/dev/stdout")
    in_place = is_output or (path.exists() and not path.is_file())
    draft = path if in_place else path.resolve().with_name(f".{uuid4().hex}.part")
    try:
        with open(os.dup(1) if is_output else draft, "wb", opener=partial(os.open, mode=mode)) as file:
            yield file
        if not in_place:
            draft.replace(path.resolve())
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    finally:
        if not in_place:
            draft.unlink(missing_ok=True)


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    while chunk := file.read(_CHUNK):
        yield chunk


def zipped(files: Iterable[tuple[str, bytes | IO[bytes]]]) -> Iterator[bytes]:
    """The entries carry no date, so the same files give the same archive."""
    outlet = _Outlet()
    with ZipFile(outlet, "w") as archive:
        for name, content in files:
            info = ZipInfo(name)
            info.compress_type, info.external_attr = ZIP_DEFLATED, 0o644 << 16
            info.file_size = len(content) if isinstance(content, bytes) else content.seek(0, 2)
            with archive.open(info, "w") as entry:
                for chunk in [content] if isinstance(content, bytes) else chunks_of(content):
                    entry.write(chunk)
                    yield from outlet.drain(at_least=_CHUNK)
    yield from outlet.drain(at_least=1)


def without_control_characters(text: str, document: str | None, losses: Losses) -> str:
    """XML 1.0 cannot hold them. A space for each keeps the offsets."""
    text, count = _NOT_IN_XML.subn(" ", text)
    losses.count("control characters, which became spaces", document, count)
    return text


class _Outlet:
    def __init__(self) -> None:
        self._waiting = bytearray()

    def write(self, data: bytes) -> int:
        self._waiting += data
        return len(data)

    def drain(self, *, at_least: int) -> Iterator[bytes]:
        if len(self._waiting) >= at_least:
            yield bytes(self._waiting)
            self._waiting.clear()

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass
