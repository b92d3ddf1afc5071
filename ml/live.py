"""The encoder and the models that a worker keeps warm."""

from datetime import timedelta
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from django.conf import settings
from django.utils import timezone

from corpus.errors import UserError
from corpus.jobs import latest_job
from corpus.models import JobState
from ml.core.documents import Reader
from ml.core.download import local_folder
from ml.core.model import Model
from ml.models import ModelChoice, ModelVersion
from ml.reading import make_reader
from ml.status import ENCODER_SUBJECT, request_encoder, this_process

_TRY_DOWNLOAD_AGAIN_AFTER = timedelta(minutes=5)


@cache
def reader() -> Reader:
    made = make_reader(encoder=settings.ENCODER, home=settings.HOME)
    this_process.device = str(made.encoder.device)
    return made


def ready_reader() -> Reader:
    """While the encoder cannot be had this fails at once, so that not every edit waits for a download to fail."""
    loading = latest_job(ENCODER_SUBJECT)
    if loading and loading.state == JobState.FAILED:
        is_here = local_folder(settings.ENCODER) is not None
        if timezone.now() - loading.heartbeat_at > _TRY_DOWNLOAD_AGAIN_AFTER:
            request_encoder()
        if not is_here:
            raise UserError(loading.error)
    return reader()


def live_model(choice: ModelChoice) -> Model:
    """A version that was trained on another encoder refuses, with a message that names both."""
    ready_reader()
    return model_of(folder_of(choice.live))


@lru_cache(maxsize=8)
def model_of(folder: Path | None) -> Model:
    """None is the starter."""
    return Model(reader(), folder)


def folder_of(version: ModelVersion | None) -> Path | None:
    """Unpacked on first use, so that workers need no disk in common."""
    if version is None:
        return None
    folder: Path = settings.HOME / "models" / Path(str(version.archive.name)).stem
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch, version.archive.open() as file, ZipFile(file) as archive:
            archive.extractall(unpacked := Path(scratch, "model"))
            try:
                unpacked.rename(folder)
            except OSError:
                if not folder.exists():  # Else another worker on this machine was first.
                    raise
    return folder
