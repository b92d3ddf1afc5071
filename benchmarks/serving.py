"""A running Samenloop with one project, to measure."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks.peer import new_connections_client
from tests.live import Server, running_server, wait_until


@dataclass
class Site:
    """Its database is new, so its documents are numbered from 1."""

    server: Server
    client: httpx.Client
    documents: int = 0
    api = "/api/v1/projects/bench"

    def start_upload(self, path: Path) -> httpx.Response:
        with path.open("rb") as file:
            return self.client.post(f"{self.api}/imports", files={"file": file})

    def upload(self, path: Path) -> None:
        self.finish_import(self.start_upload(path))

    def finish_import(self, started: httpx.Response) -> None:
        job = self.server.finish(self.client, started, seconds=3600)
        if job["state"] != "done":
            raise RuntimeError(job["error"])
        self.documents += job["result"]["documents"]

    def wait_until_idle(self) -> None:
        """Until the workers have stopped using the processor."""
        pids = self.server.processes("worker")
        for _ in range(1200):
            before = sum(map(_cpu_ticks, pids))
            time.sleep(0.5)
            if sum(map(_cpu_ticks, pids)) - before < 5:
                return
        raise RuntimeError("the workers do not come to rest")


@contextmanager
def serving(**environment: str) -> Iterator[Site]:
    """As `samenloop up` serves, with the encoder loaded."""
    with TemporaryDirectory() as home, running_server(Path(home), **environment) as server:
        token = server.add_user("bench", project="bench", role="admin").headers["Authorization"].split()[1]
        with new_connections_client(server.url, token) as client:
            wait_until(lambda: client.get("/api/v1/encoder").json()["state"] in ("ready", "failed"), seconds=1800)
            site = Site(server, client)
            site.wait_until_idle()
            yield site


def peak_memory_mb(pid: int) -> float:
    (kilobytes,) = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kilobytes) / 1024


def _cpu_ticks(pid: int) -> int:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]))
