"""The broker that needs no server: kombu's folder of messages, with each message appearing whole."""

import time
from pathlib import Path
from typing import Any
from uuid import uuid4

from kombu.transport import filesystem
from kombu.utils.json import dumps


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        # kombu writes in place and reads without the lock, so a worker could find half a message and crash.
        draft = Path(self.data_folder_out, f"{time.time_ns()}_{uuid4().hex}.draft")
        draft.write_text(dumps(payload))
        draft.rename(draft.with_suffix(f".{queue}.msg"))


class Transport(filesystem.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:  # type: ignore[override]
        # Celery asks for two seconds, and a worker that is told to stop sits out up to two such waits.
        super().drain_events(connection, timeout and min(timeout, 0.1))
