"""Uploads and exports that wait in storage for a short while. Their day is in their name."""

from collections.abc import Iterable
from datetime import timedelta
from tempfile import TemporaryFile
from typing import IO
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import default_storage
from django.utils import timezone

from corpus.errors import NotFound

_FOLDER = "scratch"


def keep(content: File) -> str:
    """Until the end of tomorrow. Keeping one file clears away those that are older."""
    now = timezone.now()
    name = default_storage.save(f"{_FOLDER}/{now:%Y%m%d}-{uuid4().hex}", content)
    for other in default_storage.listdir(_FOLDER)[1]:
        if other < f"{now - timedelta(days=1):%Y%m%d}":
            default_storage.delete(f"{_FOLDER}/{other}")
    return name


def keep_chunks(chunks: Iterable[bytes]) -> str:
    with TemporaryFile() as file:
        file.writelines(chunks)
        file.flush()
        return keep(File(file))


def open_kept(name: str) -> IO[bytes]:
    try:
        return default_storage.open(name)
    except FileNotFoundError:
        raise NotFound("The file is no longer kept. Upload or export it again.") from None
