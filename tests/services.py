"""Throw-away PostgreSQL and Redis servers on loopback.

`python -m tests.services COMMAND...` runs the command with DATABASE_URL and REDIS_URL pointing at new ones.
"""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from tests.live import wait_until

# Debian keeps the server's programs off the PATH.
_POSTGRES_PATH = os.pathsep.join([*map(str, Path("/usr/lib/postgresql").glob("*/bin")), os.environ["PATH"]])
AVAILABLE = bool(shutil.which("initdb", path=_POSTGRES_PATH) and shutil.which("redis-server"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Postgres:
    def __init__(self, folder, options):
        self.folder, self.port, self._options = Path(folder), free_port(), options
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "-D", "data", "-U", "samenloop", "-A", "trust", "-E", "UTF8", "--locale", "C.UTF-8", "-N")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' {self._options}"
        self._run("pg_ctl", "-D", "data", "-o", options, "-l", os.devnull, "start")

    def crash(self):
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "stop", check=False)

    def new_database(self):
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "samenloop", name := f"db{uuid4().hex}")
        return f"postgres://samenloop@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments, check=True):
        command = [shutil.which(program, path=_POSTGRES_PATH), *arguments]
        subprocess.run(command, cwd=self.folder, user=self._user, check=check, stdout=subprocess.DEVNULL)


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self.port))

    def crash(self):
        self._process.kill()
        self._process.wait()


@contextmanager
def running(service):
    service.start()
    try:
        yield service
    finally:
        service.crash()


@contextmanager
def team_services(inside=None, postgres_options=""):
    with (
        TemporaryDirectory(dir=inside) as folder,
        running(Postgres(folder, postgres_options)) as postgres,
        running(Redis()) as redis,
    ):
        yield postgres, redis


def environment_for(postgres, redis):
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}


if __name__ == "__main__":
    with team_services() as services:
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | environment_for(*services)).returncode)
