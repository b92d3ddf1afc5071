"""Every feature without a benchmark of its own, by API, browser and command line: a large project beside a small.

The small one has 50 annotated articles and 100 raw ones. The large one has a cluster at the limit of 500 articles in
two versions, 500 more annotated articles, and 5,000 raw ones. Jobs and commands run once. No model is loaded.
"""

import shutil
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright

from benchmarks import workload
from benchmarks.archive import write_archive
from benchmarks.feature_calls import PEOPLE, Tour, annotated_work, take_tour
from benchmarks.figures import Figure, seconds
from benchmarks.serving import Site, serving
from corpus.limits import MAX_CLUSTER_DOCUMENTS
from tests.browser.site import session_cookies
from tests.live import samenloop


class Size(NamedTuple):
    longest: int
    others: int
    raw: int


SMALL, LARGE = Size(10, 20, 100), Size(MAX_CLUSTER_DOCUMENTS, 250, 5000)
_PAGES = (
    *("", "clusters", "clusters/1", "import", "export", "releases", "search?words=brug", "work", "assignments", "team"),
    *("dashboard", "agreement", "adjudication", "adjudication/1", "adjudication/1?concepts", "practice", "models"),
    *("jobs", "settings"),
)
_UNTIL_DRAWN = """async () => {
    while (!document.querySelector("h1") || document.querySelector(".loading")) {
        if ((await new Promise(requestAnimationFrame)) > 120000) throw new Error("it was never drawn");
    }
    return performance.now();
}"""


def run(quick: bool) -> list[Figure]:
    small = _measure(SMALL, samples=1 if quick else 3)
    large = small if quick else _measure(LARGE, samples=3)
    return [Figure(name, value, "ms", small[name]) for name, value in large.items()]


def _measure(size: Size, *, samples: int) -> dict[str, float]:
    with serving(SAMENLOOP_ENCODER="/none") as site, TemporaryDirectory() as folder:
        work = workload.write_jsonl(
            Path(folder, "work.jsonl"), annotated_work(longest=size.longest, others=size.others)
        )
        write_archive(archive := Path(folder, "archive.jsonl"), size.raw)
        site.server.run("import", work, archive, "--project", "bench")
        site.server.run("cluster", "--project", "bench")
        annotator, _ = (site.server.add_user(name, project="bench", role="annotator") for name in PEOPLE)
        tour = Tour(site.client, annotator, site.api, partial(site.server.wait_for_job, site.client), samples)
        take_tour(tour)
        site.wait_until_idle()
        return tour.times | _pages(site, samples) | _commands(site, work)


def _pages(site: Site, samples: int) -> dict[str, float]:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(base_url=site.server.url)
        page.context.add_cookies(session_cookies(site.server, "bench"))
        # The median leaves out the first opening, which fills the browser's cache.
        return {f"Page: /{path}": median(_open(page, path) for _ in range(samples)) for path in _PAGES}


def _open(page: Page, path: str) -> float:
    page.goto("about:blank")
    page.goto(f"/projects/bench/{path}", wait_until="commit")
    return float(page.evaluate(_UNTIL_DRAWN))


def _commands(site: Site, work: Path) -> dict[str, float]:
    project, gold, backup = ("--project", "bench"), work.with_name("gold.jsonl"), work.with_name("backup.zip")
    commands: dict[str, tuple[object, ...]] = {
        "export": ("export", *project, "--annotator", PEOPLE[0], "-o", gold),
        "check": ("check", *project),
        "score": ("score", gold, gold, "--layers", "all"),
        "release create": ("release", "create", "tweede", *project, "--layers", "extents"),
        "release download": ("release", "download", "tweede", *project, "-o", work.with_name("release.zip")),
        "user add": ("user", "add", "els", *project, "--role", "annotator"),
        "user assign": ("user", "assign", "els", *project),
        "user password": ("user", "password", "els"),
        "doctor": ("doctor", "database", "broker", "workers"),
        "backup": ("backup", "-o", backup),
    }
    times = {name: seconds(partial(site.server.run, *each)) for name, each in commands.items()}
    restore = partial(samenloop, "restore", backup, home=work.with_name("home"), **site.server.environment)
    return {f"Command: {name}": 1000 * taken for name, taken in (times | {"restore": seconds(restore)}).items()}
