"""The same calls at 1,000 and at 100,000 annotated documents, on SQLite."""

import time
from functools import partial
from itertools import count, cycle
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import httpx

from benchmarks import workload
from benchmarks.everyday import calls
from benchmarks.figures import Figure, median_ms, medians_in_turn, seconds
from benchmarks.serving import Site, serving

_BURST = 10
_SEARCHES = {
    "a common word": {"words": "politie"},
    "a phrase": {"words": "brug sloot haven"},
    "an absent word": {"words": "zeppelin"},
    "an action": {"action": "sluiten"},
}


def run(quick: bool) -> list[Figure]:
    small, large, samples = (30, 300, 1) if quick else (1000, 100_000, 6)
    with serving() as little, serving() as site, TemporaryDirectory() as scratch:
        for each in (little, site):
            each.upload(workload.write_jsonl(Path(scratch, "small.jsonl"), workload.records(small)))
        rest = workload.write_jsonl(Path(scratch, "large.jsonl"), map(workload.record, range(small, large)))
        start = time.perf_counter()
        started = site.start_upload(rest)
        waits = _save_until_done(site, started)
        site.finish_import(started)
        import_seconds = time.perf_counter() - start
        site.wait_until_idle()
        return [
            *_calls_in_turn(site, little, samples),
            *(_search(site, name, query, 3 * samples) for name, query in _SEARCHES.items()),
            Figure(f"Importing {large - small:,} annotated documents", import_seconds, "s"),
            Figure(f"Saving meanwhile, p95 of {len(waits)}", quantiles(waits, n=20, method="inclusive")[-1], "ms"),
            Figure("Saving meanwhile, slowest", max(waits), "ms"),
            Figure(
                "`samenloop token`", median_ms(lambda: site.server.run("token", "bench"), samples=5), "ms", target="1 s"
            ),
            Figure("`samenloop --help`", median_ms(lambda: site.server.run("--help"), samples=5), "ms", target="1 s"),
        ]


def _calls_in_turn(large: Site, small: Site, turns: int) -> list[Figure]:
    """In bursts: a change of server at every call would slow both, and so hide a difference."""
    ours, beside = (calls(site, turns * (_BURST + 1)) for site in (large, small))
    figures = []
    for name in ours:
        bursts = (partial(median_ms, each[name], samples=_BURST) for each in (ours, beside))
        many, few = medians_in_turn(*bursts, samples=turns)
        figures.append(Figure(f"{name}, {large.documents:,} beside {small.documents:,}", many, "ms", few, "0.77×"))
    large.wait_until_idle()
    small.wait_until_idle()
    return figures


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
