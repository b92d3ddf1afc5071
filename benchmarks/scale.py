"""The same calls at 1,000 and at 100,000 annotated documents, on SQLite."""

import time
from itertools import count, cycle
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import httpx

from benchmarks import workload
from benchmarks.everyday import call_times
from benchmarks.figures import Figure, median_ms, seconds
from benchmarks.serving import Site, serving

_SEARCHES = {
    "a common word": {"words": "politie"},
    "a phrase": {"words": "brug sloot haven"},
    "an absent word": {"words": "zeppelin"},
    "an action": {"action": "sluiten"},
}


def run(quick: bool) -> list[Figure]:
    small, large, samples = (30, 300, 3) if quick else (1000, 100_000, 60)
    with serving() as site, TemporaryDirectory() as scratch:
        site.upload(workload.write_jsonl(Path(scratch, "small.jsonl"), workload.records(small)))
        before = call_times(site, samples)
        rest = workload.write_jsonl(Path(scratch, "large.jsonl"), map(workload.record, range(small, large)))
        start = time.perf_counter()
        started = site.start_upload(rest)
        waits = _save_until_done(site, started)
        site.finish_import(started)
        import_seconds = time.perf_counter() - start
        site.wait_until_idle()
        after = call_times(site, samples)
        return [
            *(
                Figure(f"{name}, {large:,} beside {small:,}", after[name], "ms", before[name], "0.77×")
                for name in after
            ),
            *(_search(site, name, query, samples // 3) for name, query in _SEARCHES.items()),
            Figure(f"Importing {large - small:,} annotated documents", import_seconds, "s"),
            Figure(f"Saving meanwhile, p95 of {len(waits)}", quantiles(waits, n=20, method="inclusive")[-1], "ms"),
            Figure("Saving meanwhile, slowest", max(waits), "ms"),
            Figure(
                "`samenloop token`", median_ms(lambda: site.server.run("token", "bench"), samples=5), "ms", target="1 s"
            ),
            Figure("`samenloop --help`", median_ms(lambda: site.server.run("--help"), samples=5), "ms", target="1 s"),
        ]


def _save_until_done(site: Site, started: httpx.Response) -> list[float]:
    href, job = f"{site.api}/documents/1", f"/api/v1/jobs/{started.json()['job']}"
    waits: list[float] = []
    for version, realis in zip(count(site.client.get(href).json()["version"]), cycle(["negative", "positive"])):
        edit = {
            "version": version,
            "key": f"k{version}",
            "steps": [{"type": "update_event", "id": "e1", "realis": realis}],
        }
        waits.append(1000 * seconds(lambda edit=edit: site.client.post(f"{href}/edits", json=edit).raise_for_status()))  # type: ignore[misc]
        if len(waits) > 1 and site.client.get(job).json()["state"] not in ("queued", "running"):
            break
        time.sleep(2)
    return waits


def _search(site: Site, name: str, query: dict[str, str], samples: int) -> Figure:
    took = median_ms(lambda: site.client.get(f"{site.api}/search", params=query).raise_for_status(), samples=samples)
    return Figure(f"Search for {name}", took, "ms", target="200 ms")
