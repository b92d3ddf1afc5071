"""Output files that appear whole or not at all."""

from collections.abc import Iterable
from pathlib import Path
from uuid import uuid4

from corpus.errors import UserError


def write_file(path: Path, chunks: Iterable[bytes]) -> None:
    """A failure half-way leaves what was at `path` as it was."""
    # A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    in_place = path.exists() and not path.is_file()
    draft = path if in_place else path.resolve().with_name(f".{uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            file.writelines(chunks)
        if not in_place:
            draft.replace(path.resolve())
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    finally:
        if not in_place:
            draft.unlink(missing_ok=True)
