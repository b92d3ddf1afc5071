"""Uploads, releases and models in the database, so that workers on other machines need no shared disk."""

from tempfile import SpooledTemporaryFile

from django.core.files import File
from django.core.files.storage import Storage
from django.db import transaction
from django.db.models import QuerySet

from annotation_server.models import FileChunk, StoredFile

_CHUNK_BYTES = 4 * 1024**2


class DatabaseStorage(Storage):
    def _open(self, name: str, mode: str = "rb") -> File:
        """A local copy, since readers seek."""
        stored = self._find(name)
        copy = SpooledTemporaryFile(_CHUNK_BYTES)  # noqa: SIM115 (the caller closes it)
        for pk in list(stored.chunks.order_by("pk").values_list("pk", flat=True)):
            copy.write(FileChunk.objects.values_list("data", flat=True).get(pk=pk))
        copy.seek(0)
        file = File(copy, name)
        file.size = stored.size
        return file

    @transaction.atomic
    def _save(self, name: str, content: File) -> str:
        stored = StoredFile.objects.create(name=name, size=content.size)
        for chunk in content.chunks(_CHUNK_BYTES):
            FileChunk.objects.create(file=stored, data=chunk)
        return name

    def delete(self, name: str) -> None:
        _named(name).delete()

    def exists(self, name: str) -> bool:
        return _named(name).exists()

    def size(self, name: str) -> int:
        return self._find(name).size

    def listdir(self, path: str) -> tuple[list[str], list[str]]:
        prefix = f"{path.rstrip('/')}/" if path else ""
        names = StoredFile.objects.filter(name__startswith=prefix).values_list("name", flat=True)
        parts = [name.removeprefix(prefix).partition("/") for name in names]
        return sorted({head for head, slash, _ in parts if slash}), sorted(
            head for head, slash, _ in parts if not slash
        )

    def _find(self, name: str) -> StoredFile:
        if stored := _named(name).first():
            return stored
        raise FileNotFoundError(name)


def _named(name: str) -> QuerySet[StoredFile]:
    return StoredFile.objects.filter(name=name)
