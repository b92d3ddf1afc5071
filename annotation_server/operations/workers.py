"""Which workers are alive."""

import os
import socket
from collections.abc import Collection
from typing import get_args

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from annotation_server.jobs import Queue
from annotation_server.models import Worker


def check_in(*, queues: Collection[str], device: str | None) -> None:
    now = timezone.now()
    Worker.objects.update_or_create(name=_name(), defaults={"queues": sorted(queues), "device": device, "seen_at": now})


def check_out() -> None:
    Worker.objects.filter(name=_name()).delete()


def forget_dead_workers() -> None:
    Worker.objects.exclude(pk__in=living_workers()).delete()


def living_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gte=timezone.now() - settings.PRESUMED_DEAD_AFTER).order_by("name")


def unserved_queues() -> list[Queue]:
    served = {queue for queues in living_workers().values_list("queues", flat=True) for queue in queues}
    return [queue for queue in get_args(Queue) if queue not in served]


def _name() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"
