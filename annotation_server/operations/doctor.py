"""Checks of an installation. Each returns what it found, or raises with what is wrong."""

from collections.abc import Callable

from django.conf import settings
from django.db import connection

from annotation_server.operations.workers import living_workers, unserved_queues
from annotation_server.startup import prepare_database
from corpus.errors import UserError


def database() -> str:
    prepare_database()
    return f"{connection.display_name} {'.'.join(map(str, connection.get_database_version()))}, up to date"


def broker() -> str:
    from annotation_server.celery import app

    with app.connection_for_write() as link:
        link.ensure_connection(max_retries=0)
        return link.as_uri() if settings.REDIS_URL else f"the folder {settings.HOME / 'broker'}"


def workers() -> str:
    if unserved := unserved_queues():
        raise UserError(f"no worker serves {', '.join(unserved)}; start `samenloop up` or `samenloop worker`")
    return "; ".join(f"{worker.name} serves {', '.join(worker.queues)}" for worker in living_workers())


def encoder() -> str:
    from ml.core.download import local_folder
    from ml.status import encoder_status

    if local_folder(settings.ENCODER):
        return f"{settings.ENCODER} is on this machine"
    if (status := encoder_status()).state == "ready":
        return f"{settings.ENCODER} was loaded by a worker on another machine"
    raise UserError(status.error or f"{settings.ENCODER} is not here yet; a worker downloads it when it starts")


def device() -> str:
    from ml.core.encoder import best_device, best_precision

    return f"{best_device()}, in {str(best_precision(best_device())).removeprefix('torch.')}"


CHECKS: dict[str, Callable[[], str]] = {check.__name__: check for check in (database, broker, workers, encoder, device)}
