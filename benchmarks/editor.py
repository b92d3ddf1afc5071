"""The editor in Chromium, with Label Studio's beside it.

Every time is taken in the page, and ends two animation frames after the result is in the DOM. A step's time ends when
the frame that shows it has been drawn. Our models work in the background meanwhile, as they do in use.
"""

import shutil
import statistics
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import workload
from benchmarks.figures import Figure
from benchmarks.peer import EMAIL, running_peer
from benchmarks.workload import Json
from corpus.limits import MAX_CHARACTERS
from tests.browser.site import Site, session_cookies
from tests.live import running_server, wait_until

_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_CLUSTER = 10
_READING_MS = 1000

_STOPWATCH = """
    const frame = () => new Promise(requestAnimationFrame);
    window.count = (selector) => document.querySelectorAll(selector).length;
    window.opens = (selector, words) => document.querySelector(selector)?.textContent.startsWith(words);
    window.timeUntil = async (isThere, started = () => 0) => {
        const deadline = performance.now() + 120000;
        while (!isThere()) {
            if ((await frame()) > deadline) throw new Error(`it never showed: ${isThere}`);
        }
        await frame();
        await frame();
        return performance.now() - started();
    };
    addEventListener("pointerdown", (event) => (window.pressed = event.timeStamp), true);
    addEventListener("keydown", (event) => {
        const painted = frame().then(() => new Promise((done) => setTimeout(done)));
        window.drawn = painted.then(() => performance.now() - event.timeStamp);
    }, true);
"""


def run(quick: bool) -> list[Figure]:
    """A quick run leaves out Label Studio and the models."""
    samples = 1 if quick else 7
    usual = list(workload.records(_CLUSTER))
    long = workload.record(_CLUSTER, scale=10)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)
        peer = {} if quick else _peer(browser, usual, long, samples)
        with _samenloop(browser, quick) as (page, site):
            rows = site.upload(*usual, long, _at_the_limit())
            return _editor(page, rows, usual, peer, samples)


def _editor(page: Page, rows: list[Json], usual: list[Json], peer: dict[str, float], samples: int) -> list[Figure]:
    first, long, largest = (rows[place]["page"] + "?pass=3" for place in (0, _CLUSTER, _CLUSTER + 1))

    def shows(events: int) -> str:
        return f"count('article [data-mark]') >= {2 * events}"

    def switch(place: int) -> float:
        link = page.locator(f"nav a[href='{rows[place]['page']}']")
        return _switch(page, link.click, f"opens('article', {usual[place]['text'][:60]!r}) && {shows(15)}")

    def switch_far() -> float:
        _open(page, first, shows(15))
        return switch(_CLUSTER - 1)

    opening = _median(lambda _: _open(page, first, shows(15)), samples)
    to_next = _median(lambda sample: switch(sample + 1), samples)
    to_far = _median(lambda _: switch_far(), samples)
    opening_long = _median(lambda _: _open(page, long, shows(150)), samples)
    return [
        Figure("Open a document", opening, "ms", peer.get("open"), "5 times as fast"),
        Figure("Switch to the next document", to_next, "ms", peer.get("switch"), "10 times as fast"),
        Figure("Switch to a document that was not fetched ahead", to_far, "ms", peer.get("switch")),
        Figure("Open a document ten times as long", opening_long, "ms", peer.get("long"), "10 times as fast"),
        Figure("In it, set a property", _step(page, ["2"], ["ArrowDown"], "c", samples), "ms", target="50 ms"),
        Figure("In it, add an argument", _step(page, ["3"], ["ArrowDown", "End"], "n", samples), "ms", target="50 ms"),
        Figure("In it, put a mention in a chain", _step(page, ["4"], [], "r", samples), "ms", target="50 ms"),
        Figure("Open a document at the size limit", _median(lambda _: _open(page, largest, shows(15)), 1), "ms"),
        Figure("In that one, set a property", _step(page, ["2"], ["ArrowDown"], "c", samples), "ms"),
    ]


def _peer(browser: Browser, usual: list[Json], long: Json, samples: int) -> dict[str, float]:
    with running_peer() as peer, _page(browser, peer.url) as page:
        project, tasks = peer.load([*usual, long])
        page.goto("/user/login/")
        page.fill("#email", EMAIL)
        page.fill("#password", peer.password)
        with page.expect_navigation():
            page.keyboard.press("Enter")

        def shows(scale: int) -> str:
            return f"count('.htx-highlight') >= {65 * scale} && count('.relations-overlay marker') >= {50 * scale}"

        def switch(place: int) -> float:
            row = page.locator(".lsf-table-row").nth(place)
            return _switch(
                page, row.click, f"opens('.lsf-richtext__line', {usual[place]['text'][:60]!r}) && {shows(1)}"
            )

        first, last = (f"/projects/{project}/data?task={tasks[place]}" for place in (0, -1))
        return {
            "open": _median(lambda _: _open(page, first, shows(1)), samples),
            "switch": _median(lambda sample: switch(sample + 1), samples),
            "long": _median(lambda _: _open(page, last, shows(10)), min(samples, 3)),
        }


@contextmanager
def _samenloop(browser: Browser, quick: bool) -> Iterator[tuple[Page, Site]]:
    environment = {"SAMENLOOP_ENCODER": "/none"} if quick else {}
    with TemporaryDirectory() as home, running_server(Path(home), **environment) as server:
        client = server.add_user("anna", project="bench", role="admin")
        wait_until(lambda: client.get("/api/v1/encoder").json()["state"] in ("ready", "failed"), seconds=900)
        with _page(browser, server.url) as page:
            page.context.add_cookies(session_cookies(server, "anna"))
            yield page, Site(server, client, "bench")


@contextmanager
def _page(browser: Browser, url: str) -> Iterator[Page]:
    with browser.new_context(base_url=url, viewport={"width": 1600, "height": 1000}, locale="en-GB") as context:
        context.set_default_timeout(120_000)
        context.add_init_script(_STOPWATCH)
        yield context.new_page()


def _median(measure: Callable[[int], float], samples: int) -> float:
    """After one warm-up, which fills the browser's cache."""
    return statistics.median([measure(sample) for sample in range(samples + 1)][1:])


def _open(page: Page, address: str, is_there: str) -> float:
    page.goto("about:blank")
    page.goto(address, wait_until="commit")
    return float(page.evaluate(f"timeUntil(() => {is_there})"))


def _switch(page: Page, click: Callable[[], None], is_there: str) -> float:
    page.wait_for_timeout(_READING_MS)
    page.evaluate(f"void (window.switched = timeUntil(() => {is_there}, () => pressed))")
    click()
    return float(page.evaluate("switched"))


def _step(page: Page, first: list[str], before_each: list[str], key: str, samples: int) -> float:
    for each in first:
        page.keyboard.press(each)

    def measure(_: int) -> float:
        for each in before_each:
            page.keyboard.press(each)
        page.wait_for_timeout(_READING_MS / 2)
        # Waiting for the save proves that the key made a step.
        with page.expect_response(lambda response: "/edits" in response.url and response.ok):
            page.keyboard.press(key)
            return float(page.evaluate("drawn"))

    return _median(measure, samples)


def _at_the_limit() -> Json:
    """As many characters as a document may have, and 19,000 annotations."""
    record = workload.record(_CLUSTER + 1, scale=380)
    return record | {"text": (record["text"] + "\n\n" + record["text"])[:MAX_CHARACTERS], "cluster": None}
