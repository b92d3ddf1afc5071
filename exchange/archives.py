"""Folders and ZIP archives as one thing. An archive's names are only ever keys: none of them reaches the disk."""

import os
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from posixpath import basename, dirname, splitext
from struct import error as StructError
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from corpus.errors import TooLarge, UserError
from exchange.reading import open_file

MAX_UNPACKED_BYTES = 10 * 1024**3
MAX_DEPTH = 3
# The list of an archive's files is held in memory. This is room for some 300,000 of them.
MAX_DIRECTORY_BYTES = 32 * 1024**2
_IN_MEMORY = 8 * 1024**2
_NAME_IS_UTF8 = 0x800
_DAMAGED = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError, StructError, OverflowError)


@dataclass(frozen=True, slots=True)
class Entry:
    """`path` is its place in its folder; `name` is what messages call it."""

    path: str
    name: str
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]

    @property
    def stem(self) -> str:
        return splitext(self.path)[0]

    @property
    def suffix(self) -> str:
        return splitext(self.path)[1].lower()

    def read(self, limit: int) -> bytes:
        if self.size > limit:
            raise TooLarge(f"{self.name}: larger than the limit of {limit // 1024**2} MB for a file of this kind")
        with self.open() as file:
            return file.read()


@dataclass
class Folder:
    """Every file at any depth, by path. `depth` counts the archives that it is in."""

    name: str
    entries: dict[str, Entry]
    depth: int = 0

    def beside(self, entry: Entry, suffix: str) -> Entry | None:
        return self.entries.get(entry.stem + suffix) or self.entries.get(entry.stem + suffix.upper())

    @cached_property
    def xml_files(self) -> dict[str, list[Entry]]:
        """By the folder that they are in."""
        found: dict[str, list[Entry]] = {}
        for entry in self.entries.values():
            if entry.suffix == ".xml":
                found.setdefault(dirname(entry.path), []).append(entry)
        return found


class Budget:
    """What all archives of one import may unpack to together."""

    def __init__(self) -> None:
        self._left = MAX_UNPACKED_BYTES

    def spend(self, archive: ZipFile, name: str) -> None:
        # The sizes can be trusted: zipfile reads no further than an entry says, and then finds the checksum wrong.
        self._left -= sum(info.file_size for info in archive.infolist())
        if self._left < 0:
            raise TooLarge(f"{name}: unpacks to more than the limit of {MAX_UNPACKED_BYTES // 1024**3} GB")


def disk_entry(path: Path, inside: str) -> Entry:
    return Entry(inside, str(path), path.stat().st_size, partial(open_file, path))


def disk_folder(folder: Path) -> Folder:
    def refuse(error: OSError) -> None:
        raise UserError(f"{error.filename}: {error.strerror}")

    entries = {}
    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not _is_clutter(name)]
        for path in (Path(parent, name) for name in files if not _is_clutter(name)):
            if path.is_file():
                inside = path.relative_to(folder).as_posix()
                entries[inside] = disk_entry(path, inside)
    return Folder(folder.resolve().name, dict(sorted(entries.items())))


def open_zip(file: IO[bytes], name: str, budget: Budget) -> ZipFile:
    try:
        archive = ZipFile(guarded := _Guarded(file, name))
    except _DAMAGED:
        raise UserError(f"{name}: not a ZIP archive, or a damaged one") from None
    guarded.is_listed = True
    budget.spend(archive, name)
    for info in archive.infolist():
        if info.flag_bits & 1:
            raise UserError(f"{name}: the archive has a password; save it without one")
        # The other methods unpack a whole block at once, however large that turns out to be.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise UserError(f"{name}: the archive uses an unusual compression; save it as a plain ZIP (deflate)")
    return archive


@contextmanager
def zip_folder(entry: Entry, *, inside: Folder, budget: Budget) -> Iterator[Folder]:
    if inside.depth >= MAX_DEPTH:
        raise TooLarge(f"{entry.name}: archives are nested deeper than the limit of {MAX_DEPTH}")
    with entry.open() as file, open_zip(file, entry.name, budget) as archive:
        entries: dict[str, Entry] = {}
        for info in archive.infolist():
            parts = [part for part in _file_name(info).replace("\\", "/").split("/") if part.strip(".")]
            if parts and not info.is_dir() and not any(map(_is_clutter, parts)):
                path = "/".join(parts)
                name = f"{entry.name}/{path}"
                if path in entries:
                    raise UserError(f"{name}: the archive has two files of this name")
                entries[path] = Entry(path, name, info.file_size, partial(_unpacked, archive, info, name))
        yield Folder(basename(entry.stem), dict(sorted(entries.items())), inside.depth + 1)


def _file_name(info: ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, which zipfile then reads as DOS text."""
    if not info.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


@contextmanager
def _unpacked(archive: ZipFile, info: ZipInfo, name: str) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        try:
            file = stack.enter_context(archive.open(info))
            if name.lower().endswith((".zip", ".xlsx")):
                # These are read back to front, which is slow in packed data. A large one goes to a nameless file.
                packed, file = file, stack.enter_context(SpooledTemporaryFile(_IN_MEMORY))
                shutil.copyfileobj(packed, file)
                file.seek(0)
        except _DAMAGED as error:
            raise UserError(f"{name}: cannot be unpacked: {error}") from None
        try:
            yield file
        except (BadZipFile, zlib.error, EOFError) as error:
            raise UserError(f"{name}: cannot be unpacked: {error}") from None


class _Guarded:
    """zipfile reads an archive's whole list of files in one call, before we can look at its size."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file, self._name = file, name
        self.is_listed = False

    def read(self, size: int = -1) -> bytes:
        if size > MAX_DIRECTORY_BYTES and not self.is_listed:
            raise TooLarge(
                f"{self._name}: its list of files is over the limit of {MAX_DIRECTORY_BYTES // 1024**2} MB; split it"
            )
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


def _is_clutter(name: str) -> bool:
    """What operating systems and Office leave in folders."""
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")
