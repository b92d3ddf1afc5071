"""The Celery app. Its one task runs a row of the Job table, which is the truth about background work."""

import logging
import os
import threading
import time
import warnings
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.db import DatabaseError, close_old_connections
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "annotation_server.settings")
# Django's checks would load every view into every worker.
os.environ.setdefault("CELERY_SKIP_CHECKS", "true")

logger = logging.getLogger(__name__)

_busy = threading.Lock()


def _broker() -> dict[str, Any]:
    if settings.REDIS_URL:
        options = {"socket_connect_timeout": 1, "max_retries": 0}
        return {"broker_url": settings.REDIS_URL, "broker_transport_options": options}
    folder = settings.HOME / "broker"
    (folder / "control").mkdir(parents=True, exist_ok=True)
    return {
        "broker_url": "filesystem://localhost",
        "broker_transport": "annotation_server.folder_broker:Transport",
        "broker_transport_options": {
            "data_folder_in": str(folder),
            "data_folder_out": str(folder),
            "control_folder": str(folder / "control"),
            "polling_interval": 0.015,
        },
    }


app = Celery("samenloop")
app.conf.update(
    _broker(),
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_ignore_result=True,
    task_publish_retry=False,
    task_default_queue="bulk",
    # CUDA does not survive a fork. For more work at once, start more workers.
    worker_pool="solo",
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
)


@app.task(name="samenloop.run_job")
def run_job(pk: int) -> None:
    from corpus import job_running

    with _busy:
        close_old_connections()
        job_running.run_job(pk)


def wake(job: int, *, queue: str) -> None:
    run_job.apply_async([job], queue=queue)


def run_worker(queues: Collection[str]) -> None:
    # Celery warns whenever it runs as root; these workers read nothing but job ids, as JSON.
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.start(["--quiet", "worker", "--queues", ",".join(queues), *alone])


@signals.worker_ready.connect
def _start_up(**_: Any) -> None:
    from corpus.lemmas import lemma
    from ml.status import request_encoder

    queues = set(app.amqp.queues.consume_from)
    if "suggest" in queues:
        request_encoder()
    if "bulk" in queues:
        # Loading these would be a fifth of the first import of a thousand articles.
        import_string(settings.JOB_KINDS["import"].handler)
        lemma("sloot")
    # On a shared machine saving comes first, then the suggestions that someone is waiting for, then the rest.
    os.nice(10 if "suggest" in queues else 18)
    threading.Thread(target=_keep_house, args=[queues], daemon=True).start()


@signals.worker_shutdown.connect
def _shut_down(**_: Any) -> None:
    from annotation_server.operations import workers

    with suppress(DatabaseError):
        workers.check_out()


def _keep_house(queues: Collection[str]) -> None:
    from annotation_server.operations import workers
    from corpus import job_running
    from ml import status
    from workflow.deleting import request_purge

    kinds = [name for name, kind in settings.JOB_KINDS.items() if kind.queue in queues]
    while True:
        try:
            close_old_connections()
            workers.check_in(queues=queues, device=status.this_process.device)
            if not _busy.locked():
                job_running.sweep(kinds)
                if "bulk" in queues:
                    request_purge()
                    workers.forget_dead_workers()
        except Exception as error:  # The database may be restarting; the next round tries again.
            logger.warning("Could not look for waiting jobs: %s", error)
        time.sleep(settings.SIGN_OF_LIFE_EVERY.total_seconds())
