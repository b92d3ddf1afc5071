"""The processes of `samenloop up`: the web server and a worker for each queue."""

import ctypes
import os
import signal
import socket
import subprocess
import sys
import time
from typing import get_args

import click
from django.db import connection

from annotation_server.jobs import Queue
from corpus.errors import UserError

_PR_SET_PDEATHSIG = 1
_GRACE_SECONDS = 3
# A process that stops sooner than this cannot start at all, and starting it again would not help.
_SHORTEST_LIFE_SECONDS = 3


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port), backlog=512)
    except OSError as error:
        raise UserError(
            f"cannot listen on port {port}: {os.strerror(error.errno or 0)}; choose another with --port"
        ) from None


def serve(listener: socket.socket) -> None:
    """Until interrupted. A process that dies is started again."""
    web = [
        *(sys.executable, "-P", "-m", "gunicorn", "annotation_server.wsgi", "--bind", f"fd://{listener.fileno()}"),
        # SQLite has one writer, so more processes would only wait for each other.
        *("--workers", "1" if connection.vendor == "sqlite" else "2"),
        *("--threads", "8", "--log-level", "warning", "--graceful-timeout", "2", "--no-control-socket"),
    ]
    children = [
        _Child("web server", web, listener.fileno()),
        *(
            _Child(f"{queue} worker", [sys.executable, "-P", "-m", "annotation_server", "worker", queue])
            for queue in get_args(Queue)
        ),
    ]
    for stop in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(stop, signal.default_int_handler)
    try:
        while True:
            for child in children:
                child.keep_running()
            time.sleep(0.5)
    except KeyboardInterrupt:
        pass
    finally:
        _stop([child.process for child in children if child.process])


class _Child:
    def __init__(self, name: str, command: list[str], *descriptors: int) -> None:
        self._name, self._command, self._descriptors = name, command, descriptors
        self._started = 0.0
        self.process: subprocess.Popen[bytes] | None = None

    def keep_running(self) -> None:
        if self.process:
            if (status := self.process.poll()) is None:
                return
            if status > 0 and time.monotonic() - self._started < _SHORTEST_LIFE_SECONDS:
                raise UserError(f"the {self._name} could not start")
            click.echo(f"The {self._name} stopped; starting it again.", err=True)
        self._started = time.monotonic()
        self.process = subprocess.Popen(
            self._command, pass_fds=self._descriptors, stdin=subprocess.DEVNULL, preexec_fn=_end_with_parent
        )


def _end_with_parent() -> None:
    """So that nothing stays behind on the port if `up` is killed outright. Only Linux offers this."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


def _stop(processes: list[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + _GRACE_SECONDS
    for process in processes:
        try:
            process.wait(max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            # Safe: a job that was cut short is taken up again at the next start.
            process.kill()
            process.wait()
