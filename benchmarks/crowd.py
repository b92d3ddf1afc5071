"""A hundred annotators who each save every two seconds, on PostgreSQL and Redis, while an import runs."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import httpx

from benchmarks import workload
from benchmarks.figures import Figure
from benchmarks.serving import Site, serving
from tests.services import environment_for, team_services

_INTERVAL = 2


def run(quick: bool) -> list[Figure]:
    people, saves, bulk = (5, 2, 200) if quick else (100, 15, 15_000)
    with team_services() as services, serving(**environment_for(*services)) as site, TemporaryDirectory() as scratch:
        site.upload(workload.write_jsonl(Path(scratch, "work.jsonl"), workload.records(people)))
        more = workload.write_jsonl(Path(scratch, "more.jsonl"), map(workload.record, range(people, people + bulk)))
        job = f"/api/v1/jobs/{site.start_upload(more).json()['job']}"
        start = time.perf_counter() + 1
        with ThreadPoolExecutor(people) as pool:
            outcomes = list(pool.map(lambda person: _annotate(site, person, saves, start), range(1, people + 1)))
        if not quick and site.client.get(job).json()["state"] != "running":
            raise RuntimeError("the import did not last as long as the saving")
    waits = [wait for each, _ in outcomes for wait in each]
    return [
        Figure(f"Save, median of {len(waits):,}", median(waits), "ms"),
        Figure("Save, p95", quantiles(waits, n=20)[-1], "ms", target="100 ms"),
        Figure("Failed saves", sum(failures for _, failures in outcomes), "", target="0"),
    ]


def _annotate(site: Site, document: int, saves: int, start: float) -> tuple[list[float], int]:
    """A wait counts from when the save was due, so a slow answer cannot hide by delaying the next."""
    offset = random.Random(document).random() * _INTERVAL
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
            response = site.client.post(f"{site.api}/documents/{document}/edits", json=edit)
            version = response.raise_for_status().json()["version"]
        except httpx.HTTPError:
            failures += 1
        waits.append(1000 * (time.perf_counter() - due))
    return waits, failures
