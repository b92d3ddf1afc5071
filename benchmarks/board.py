"""The concept board in Chromium, for a cluster of 500 articles beside one of 10."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks import workload
from benchmarks.figures import Figure, medians_in_turn
from benchmarks.serving import serving
from tests.browser.site import session_cookies

_UNLINKED_ARTICLES = 2
_ARTICLES_PER_CONCEPT = 5
# One board is done with a step before the other gets its key.
_READING_MS = 200

_WATCH = """
const painted = (then) => requestAnimationFrame(() => setTimeout(then));
window.opened = new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    if (!document.querySelector("[aria-keyshortcuts='1']")) return;
    observer.disconnect();
    painted(() => resolve(performance.now()));
  });
  observer.observe(document, { childList: true, subtree: true });
});
addEventListener("keydown", ({ timeStamp }) => {
  window.shown = new Promise((resolve) => painted(() => resolve(performance.now() - timeStamp)));
}, true);
"""


def run(quick: bool) -> list[Figure]:
    sizes, samples = ((4, 12), 2) if quick else ((10, 500), 21)
    with serving(SAMENLOOP_ENCODER="/none") as site, TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        pages = []
        for number, size in enumerate(sizes, 1):
            site.upload(workload.write_jsonl(Path(scratch, "cluster.jsonl"), cluster(size)))
            site.wait_until_idle()
            page = browser.new_page(base_url=site.server.url)
            page.context.add_cookies(session_cookies(site.server, "bench"))
            page.add_init_script(_WATCH)
            page.goto(f"/projects/bench/clusters/{number}/concepts", wait_until="networkidle")
            pages.append(page)

        def figure(name: str, measure: Callable[[Page], float]) -> Figure:
            small, large = medians_in_turn(*(partial(measure, page) for page in pages), samples=samples)
            return Figure(f"{name}, {sizes[1]} articles beside {sizes[0]}", large, "ms", small)

        return [
            figure("Opening the board", _opening),
            figure("Giving a chain a concept", lambda page: _pressing(page, "1")),
            figure("Showing the taxonomy", lambda page: _switching(page, "t")),
            figure("Showing the grid", lambda page: _switching(page, "g")),
        ]


def cluster(size: int) -> list[workload.Json]:
    """Every event has a concept, but for those of the last articles."""
    records = []
    for number in range(size):
        record: workload.Json = workload.record(number) | {"id": f"{size}-{number}", "cluster": f"van {size}"}
        if number < size - _UNLINKED_ARTICLES:
            story = number // _ARTICLES_PER_CONCEPT
            record["event_chains"] = [{"events": [e["id"]], "concept": f"{story}{e['id']}"} for e in record["events"]]
        records.append(record)
    return records


def _opening(page: Page) -> float:
    page.goto(page.url)
    took = page.evaluate("opened")
    page.wait_for_load_state("networkidle")
    return float(took)


def _pressing(page: Page, key: str) -> float:
    page.keyboard.press(key)
    took = page.evaluate("shown")
    page.wait_for_selector("[data-saving=saved]")
    page.wait_for_timeout(_READING_MS)
    return float(took)


def _switching(page: Page, key: str) -> float:
    _pressing(page, "l")
    return _pressing(page, key)
