"""Everyday calls beside Label Studio, on the same 1,000 annotated documents."""

import json
import random
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from benchmarks import workload
from benchmarks.figures import Figure, median_ms, seconds
from benchmarks.peer import Peer, running_peer
from benchmarks.serving import Site, peak_memory_mb, serving

_TARGETS = {
    "Import": "2×",
    "Open": "5×",
    "Save": "5×",
    "List": "5×",
    "Export": "5×",
    "Peak memory of the web server": "2×",
}
_UNITS = {"Import": "s", "Export": "s", "Peak memory of the web server": "MB"}


def run(quick: bool) -> list[Figure]:
    size, samples = (20, 3) if quick else (1000, 30)
    with running_peer() as peer:
        theirs = _label_studio(peer, size, samples)
    with serving() as site:
        ours = _samenloop(site, size, samples)
    return [Figure(name, ours[name], _UNITS.get(name, "ms"), theirs[name], target) for name, target in _TARGETS.items()]


def calls(site: Site, samples: int) -> dict[str, Callable[[], object]]:
    """Opening, saving and listing, each call on another document or page."""
    chance = random.Random(site.documents)
    last = site.documents
    # From the newest three quarters, which no earlier measurement has edited.
    unedited = chance.sample(range(last // 4 + 1, last + 1), samples + 1)

    def save() -> None:
        step = {"type": "update_event", "id": "e3", "sentiment": "conflict"}
        edit = {"version": 1, "key": "bench", "steps": [step]}
        _json(site.client.post(f"{site.api}/documents/{unedited.pop()}/edits", json=edit))

    def list_page() -> None:
        _json(
            site.client.get(
                f"{site.api}/documents", params={"limit": 30, "after": chance.randint(0, max(last - 30, 0))}
            )
        )

    return {
        "Open": lambda: _json(site.client.get(f"{site.api}/documents/{chance.randint(1, last)}")),
        "List": list_page,
        # Each save sets the worker encoding a new document, as it would in use.
        "Save": save,
    }


def _samenloop(site: Site, size: int, samples: int) -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        path = workload.write_jsonl(Path(scratch, "documents.jsonl"), workload.records(size))
        times = {"Import": seconds(lambda: site.upload(path))}
    times |= {name: median_ms(call, samples=samples) for name, call in calls(site, samples).items()}
    site.wait_until_idle()
    times["Export"] = _export_time(site.client, f"{site.api}/export/jsonl", bytes.splitlines, size)
    return times | {"Peak memory of the web server": sum(map(peak_memory_mb, site.server.processes("gunicorn")))}


def _label_studio(peer: Peer, size: int, samples: int) -> dict[str, float]:
    client, project, chance = peer.client, peer.new_project(), random.Random(0)
    tasks = [workload.as_task(record) for record in workload.records(size)]
    body, headers = json.dumps(tasks), {"Content-Type": "application/json"}

    def save() -> None:
        number = chance.randrange(size)
        _json(
            client.patch(f"/api/annotations/{number + 1}", json={"result": tasks[number]["annotations"][0]["result"]})
        )

    def list_page() -> None:
        page = chance.randint(1, max(size // 30, 1))
        _json(client.get("/api/tasks", params={"project": project, "page": page, "page_size": 30}))

    return {
        "Import": seconds(lambda: _json(client.post(f"/api/projects/{project}/import", content=body, headers=headers))),
        "Open": median_ms(lambda: _json(client.get(f"/api/tasks/{chance.randint(1, size)}")), samples=samples),
        "List": median_ms(list_page, samples=samples),
        "Save": median_ms(save, samples=samples),
        "Export": _export_time(client, f"/api/projects/{project}/export?exportType=JSON", json.loads, size),
        "Peak memory of the web server": peak_memory_mb(peer.pid),
    }


def _export_time(client: httpx.Client, url: str, documents: Callable[[bytes], Any], size: int) -> float:
    if len(documents(client.get(url).content)) != size:
        raise RuntimeError(f"{url} did not give {size} documents")
    return median(seconds(lambda: client.get(url).raise_for_status()) for _ in range(3))


def _json(response: httpx.Response) -> Any:
    return response.raise_for_status().json()
