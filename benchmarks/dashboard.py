"""The dashboard of a project with 100,000 documents, over HTTP.

First with as much annotated work as is still counted within a request, and then with more, which a job counts.
"""

import time
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from benchmarks import workload
from benchmarks.figures import Figure, median_ms
from tests.live import running_server, wait_until

_API = "/api/v1/projects/nieuws"
_PEOPLE = ["noor", "piet", "els", "wout"]
_TARGET = "300 ms"


def run(quick: bool) -> list[Figure]:
    documents, some, many = (200, 20, 40) if quick else (100_000, 1500, 20_000)
    samples = 2 if quick else 20
    with TemporaryDirectory() as folder, running_server(Path(folder) / "home") as server:
        admin = server.add_user("anna", project="nieuws", role="admin")
        for name in _PEOPLE:
            server.add_user(name, project="nieuws", role="annotator").close()

        def add(records: Iterator[workload.Json]) -> None:
            server.run("import", workload.write_jsonl(Path(folder) / "work.jsonl", records), "--project", "nieuws")

        def answer_ms(path: str) -> float:
            return median_ms(lambda: _get(admin, path), samples=samples)

        # The annotated ones come last, so that no query finds them early.
        add(chain(map(_raw, range(documents - some)), map(_annotated, range(documents - some, documents))))
        _assign_own_work(admin, clusters=some // 10)
        _wait_for_count(admin, annotated=some)
        live = answer_ms("dashboard")
        add(map(_annotated, range(documents - many, documents - some)))
        _wait_for_count(admin, annotated=many)
        size = f"{documents:,} documents"
        return [
            Figure(f"Dashboard, {size}, {some:,} annotated: counted in the request", live, "ms", target=_TARGET),
            Figure(
                f"Dashboard, {size}, {many:,} annotated: a job's figures", answer_ms("dashboard"), "ms", target=_TARGET
            ),
            Figure(f"Open questions, {size}", answer_ms("questions?state=open"), "ms", target=_TARGET),
        ]


def _raw(number: int) -> workload.Json:
    """Without its title, which the import would put above the text of a raw article."""
    return {key: value for key, value in workload.record(number).items() if key in ("id", "text", "cluster")}


def _annotated(number: int) -> workload.Json:
    notes = [] if number % 20 else [{"id": "n1", "text": "Is dit een event?", "span": [0, 20]}]
    return workload.record(number) | {"annotator": _annotator_of(number // 10), "notes": notes}


def _annotator_of(cluster: int) -> str:
    return _PEOPLE[cluster % len(_PEOPLE)]


def _get(client: httpx.Client, path: str) -> Any:
    return client.get(f"{_API}/{path}").raise_for_status().json()


def _assign_own_work(admin: httpx.Client, *, clusters: int) -> None:
    """The last clusters, which are the annotated ones."""
    total = _get(admin, "clusters?limit=1")["count"]
    for offset in range(total - clusters, total):
        (cluster,) = _get(admin, f"clusters?limit=1&offset={offset}")["results"]
        order = {"annotators": [_annotator_of(int(cluster["name"][1:]))], "clusters": [cluster["number"]]}
        admin.post(f"{_API}/assignments", json=order).raise_for_status()


def _wait_for_count(admin: httpx.Client, *, annotated: int) -> None:
    def is_counted() -> bool:
        time.sleep(1)
        dashboard = _get(admin, "dashboard")
        return (
            bool(dashboard["figures"])
            and dashboard["figures"]["corpus"]["documents"] == annotated
            and not dashboard["refreshing"]
        )

    wait_until(is_counted, seconds=1800)
