"""What browser tests work with: a project on the running server, and checks on a page."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import httpx

from tests.live import PASSWORD, Server

AXE = Path(__file__).parents[2] / "frontend" / "node_modules" / "axe-core" / "axe.min.js"


@dataclass
class Site:
    """A project of the test's own. `client` is its admin's, who is called anna."""

    server: Server
    client: httpx.Client
    name: str

    @property
    def path(self):
        return f"/projects/{quote(self.name)}"

    @property
    def api(self):
        return f"/api/v1{self.path}"

    def get(self, path, **query):
        return self.client.get(f"{self.api}/{path}", params=query).raise_for_status().json()

    def upload(self, *records):
        """Returns the document list, whose rows have `page`, `href` and `cluster_number`."""
        return self.server.upload(self.client, self.name, records)

    def add_member(self, name, role):
        """Returns that person's API client."""
        return self.server.add_user(name, project=self.name, role=role)


def session_cookies(server, name):
    with httpx.Client(base_url=server.url, timeout=60) as client:
        client.get("/api/v1/session")
        client.post(
            "/api/v1/session",
            json={"username": name, "password": PASSWORD},
            headers={"X-CSRFToken": client.cookies["samenloop_csrf"]},
        ).raise_for_status()
        return [{"name": key, "value": value, "url": server.url} for key, value in client.cookies.items()]


def assert_accessible(page):
    """axe finds no violation of any of its rules, WCAG 2.2 AA among them."""
    page.evaluate(f"() => {{ if (!window.axe) {{ {AXE.read_text()} }} }}")
    violations = page.evaluate(
        """async () => {
            const { violations } = await axe.run({ preload: false, rules: { "target-size": { enabled: true } } });
            return violations.flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.html} ${n.failureSummary}`));
        }"""
    )
    assert not violations, "\n".join(violations)


class Gestures:
    """Counts the clicks, drags and key presses that reach a page from now on. A modifier is no gesture by itself."""

    def __init__(self, page):
        self._page = page
        page.evaluate(
            """() => {
                const modifiers = ["Shift", "Control", "Alt", "Meta"];
                window.gestures ??= (() => {
                    const counted = { count: 0 };
                    const count = (event) => { if (!modifiers.includes(event.key)) counted.count += 1; };
                    for (const type of ["pointerdown", "keydown"]) addEventListener(type, count, true);
                    return counted;
                })();
                gestures.count = 0;
            }"""
        )

    @property
    def count(self):
        return self._page.evaluate("gestures.count")
