"""A real `samenloop up`, with its workers, in a home of its own."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import httpx

PASSWORD = "wachtwoord-voor-tests"
SQLITE = {"DATABASE_URL": "", "REDIS_URL": ""}


def samenloop(*arguments, home, stdin=None, check=True, **environment):
    result = subprocess.run(
        [sys.executable, "-m", "annotation_server", *map(str, arguments)],
        env=os.environ | {"SAMENLOOP_HOME": str(home)} | environment,
        input=stdin,
        capture_output=True,
        text=True,
    )
    assert not check or result.returncode == 0, result.stderr
    return result


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return result


@dataclass
class Server:
    url: str
    home: Path
    environment: dict
    process: subprocess.Popen
    clients: ExitStack = field(default_factory=ExitStack)

    def run(self, *arguments, **options):
        return samenloop(*arguments, home=self.home, **options, **self.environment)

    def add_user(self, name, *, project, role):
        """Returns an API client with the user's token. The password is `PASSWORD`."""
        self.run("user", "add", name, "--project", project, "--role", role, "--password-stdin", stdin=PASSWORD)
        token = self.run("token", name).stdout.strip()
        client = httpx.Client(base_url=self.url, headers={"Authorization": f"Token {token}"}, timeout=60)
        self.clients.callback(client.close)
        return client

    def finish(self, client, started, seconds=600):
        """Waits for the job that a call has started."""
        assert started.status_code == 202, started.text
        return self.wait_for_job(client, started.json()["job"], seconds)

    def wait_for_job(self, client, number, seconds=600):
        def finished():
            job = client.get(f"/api/v1/jobs/{number}").json()
            return job if job["state"] not in ("queued", "running") else None

        return wait_until(finished, seconds)

    def processes(self, words):
        """The ids of its processes whose command has these words. Linux only."""
        wanted = words.replace(" ", "\0")
        return [pid for pid in _descendants(self.process.pid) if wanted in Path(f"/proc/{pid}/cmdline").read_text()]

    def upload(self, client, project, records):
        lines = "".join(json.dumps(record) + "\n" for record in records).encode()
        job = self.finish(
            client, client.post(f"/api/v1/projects/{project}/imports", files={"file": ("a.jsonl", lines)})
        )
        assert job["state"] == "done", job["error"]
        return client.get(f"/api/v1/projects/{project}/documents").json()["results"]


def _descendants(pid):
    children = [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
    return [each for child in children for each in (child, *_descendants(child))]


@contextmanager
def running_server(home, *arguments, **environment):
    """On SQLite and the folder broker, unless `environment` says otherwise."""
    environment = SQLITE | environment
    with subprocess.Popen(
        [sys.executable, "-m", "annotation_server", "up", "--port", "0", *arguments],
        env=os.environ | {"SAMENLOOP_HOME": str(home)} | environment,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline())[0]
            assert httpx.get(f"{url}/health", timeout=120).status_code == 200
            # The web server does not stop while a client keeps its connection open.
            with ExitStack() as clients:
                yield Server(url, home, environment, process, clients)
        finally:
            process.send_signal(signal.SIGINT)
