"""A hundred annotators who each save every two seconds, on PostgreSQL and Redis, while an import runs."""

import os
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import httpx

from benchmarks import workload
from benchmarks.figures import Figure
from benchmarks.serving import Site, serving
from tests.services import environment_for, team_services

_INTERVAL = 2
_ENROL = """
from corpus import models, people
for number in range({people}):
    user = people.find_user(f"a{{number}}")
    people.set_role(user=user, project=models.Project.objects.get(), role=models.Role.ANNOTATOR)
    print(people.create_token(user))
"""


def run(quick: bool) -> list[Figure]:
    people, saves, bulk = (5, 2, 200) if quick else (100, 15, 15_000)
    with team_services() as services, serving(**environment_for(*services)) as site, TemporaryDirectory() as scratch:
        work = (record | {"annotator": f"a{number}"} for number, record in enumerate(workload.records(people)))
        site.upload(workload.write_jsonl(Path(scratch, "work.jsonl"), work))
        tokens = _tokens(site, people)
        more = workload.write_jsonl(Path(scratch, "more.jsonl"), map(workload.record, range(people, people + bulk)))
        job = f"/api/v1/jobs/{site.start_upload(more).json()['job']}"
        start = time.perf_counter() + 1
        with ThreadPoolExecutor(people) as pool:
            outcomes = list(pool.map(partial(_annotate, site, saves, start), range(1, people + 1), tokens))
        if not quick and site.client.get(job).json()["state"] != "running":
            raise RuntimeError("the import did not last as long as the saving")
    waits = [wait for each, _ in outcomes for wait in each]
    return [
        Figure(f"Save, median of {len(waits):,}", median(waits), "ms"),
        Figure("Save, p95", quantiles(waits, n=20)[-1], "ms", target="100 ms"),
        Figure("Failed saves", sum(failures for _, failures in outcomes), "", target="0"),
    ]


def _tokens(site: Site, people: int) -> list[str]:
    """In one process, because `samenloop user add` and `token` for each would take two minutes."""
    environment = os.environ | site.server.environment | {"SAMENLOOP_HOME": str(site.server.home)}
    command = [sys.executable, "manage.py", "shell", "--verbosity", "0", "--command", _ENROL.format(people=people)]
    return subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout.split()


def _annotate(site: Site, saves: int, start: float, document: int, token: str) -> tuple[list[float], int]:
    """A wait counts from when the save was due, so a slow answer cannot hide by delaying the next."""
    offset = random.Random(document).random() * _INTERVAL
    headers = {"Authorization": f"Token {token}"}
    waits, failures, version = [], 0, 1
    for number in range(saves):
        due = start + offset + number * _INTERVAL
        time.sleep(max(due - time.perf_counter(), 0))
        edit = {
            "version": version,
            "key": str(number),
            "steps": [{"type": "add_event", "id": f"n{number}", "span": [0, 30 + number]}],
        }
        try:
            response = site.client.post(f"{site.api}/documents/{document}/edits", json=edit, headers=headers)
            version = response.raise_for_status().json()["version"]
        except httpx.HTTPError:
            failures += 1
        waits.append(1000 * (time.perf_counter() - due))
    return waits, failures
