"""Label Studio, installed outside the repository and run on loopback with its outside calls switched off."""

import os
import re
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks.workload import LABEL_CONFIG, Json, as_task

VERSION = "1.23.2"
EMAIL = "bench@example.org"
_FOLDER = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / f"samenloop-bench/label-studio-{VERSION}"


@dataclass(frozen=True)
class Peer:
    url: str
    password: str
    pid: int
    client: httpx.Client

    def new_project(self) -> int:
        response = self.client.post("/api/projects", json={"title": "bench", "label_config": LABEL_CONFIG})
        project: int = response.raise_for_status().json()["id"]
        return project

    def load(self, records: Iterable[Json]) -> tuple[int, list[int]]:
        """A new project with these records, and the ids of its tasks."""
        project = self.new_project()
        tasks = [as_task(record) for record in records]
        response = self.client.post(f"/api/projects/{project}/import?return_task_ids=true", json=tasks)
        return project, response.raise_for_status().json()["task_ids"]


def install() -> None:
    """Takes minutes and 1 GB, once."""
    if (_FOLDER / "installed").exists():
        return
    subprocess.run([sys.executable, "-m", "venv", _FOLDER], check=True)
    subprocess.run([_FOLDER / "bin/pip", "install", "--quiet", f"label-studio=={VERSION}"], check=True)
    (core,) = _FOLDER.glob("lib/python3*/site-packages/label_studio/core")
    # No setting covers these two: fetching tips from the vendor, and a ping to a local Redis.
    _patch(core / "views.py", r"^(def heidi_tips.*\n)", r"\1    return HttpResponse(status=404)\n")
    _patch(core / "redis.py", r"^    _redis\.ping\(\)$", "    _redis = None")
    (_FOLDER / "installed").touch()


@contextmanager
def running_peer() -> Iterator[Peer]:
    """On a new SQLite database, with the server that `label-studio start` runs: Django's development server."""
    install()
    token, password = secrets.token_hex(20), secrets.token_hex(12)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with TemporaryDirectory() as scratch:
        # The Sentry variables must be set and empty: unset, they fall back to the vendor's addresses.
        quiet = {
            "COLLECT_ANALYTICS": "false",
            "SENTRY_DSN": "",
            "FRONTEND_SENTRY_DSN": "",
            "LATEST_VERSION_CHECK": "false",
        }
        folders = {"XDG_CONFIG_HOME": f"{scratch}/config", "XDG_DATA_HOME": f"{scratch}/share"}
        environment = {"PATH": os.environ["PATH"], "FEATURE_FLAGS_OFFLINE": "true"} | quiet | folders
        command = [
            *(str(_FOLDER / "bin/label-studio"), "start", "--no-browser", "--data-dir", f"{scratch}/data"),
            *("--internal-host", "127.0.0.1", "--port", str(port), "--username", EMAIL, "--password", password),
            *("--user-token", token, "--enable-legacy-api-token"),
        ]
        process = subprocess.Popen(
            command, env=environment, cwd=scratch, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        try:
            url = f"http://127.0.0.1:{port}"
            with new_connections_client(url, token) as client:
                _wait_until_ready(client, process)
                yield Peer(url, password, process.pid, client)
        finally:
            process.kill()
            process.wait()


def new_connections_client(url: str, token: str) -> httpx.Client:
    """A new connection for each call, because Label Studio is 30 to 40 ms slower on one that is kept alive."""
    limits = httpx.Limits(max_keepalive_connections=0)
    return httpx.Client(base_url=url, headers={"Authorization": f"Token {token}"}, limits=limits, timeout=900)


def _wait_until_ready(client: httpx.Client, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 900
    while process.poll() is None and time.monotonic() < deadline:
        try:
            if client.get("/health", follow_redirects=True).status_code == 200:
                return
        except httpx.TransportError:
            pass
        time.sleep(0.5)
    raise RuntimeError("Label Studio did not start")


def _patch(path: Path, pattern: str, replacement: str) -> None:
    patched, count = re.subn(pattern, replacement, path.read_text(), flags=re.MULTILINE)
    if count != 1:
        raise RuntimeError(f"{path} is not as expected")
    path.write_text(patched)
