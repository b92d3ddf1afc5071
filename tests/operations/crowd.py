"""Several people who keep saving, as the editor does: an unanswered edit is sent again with the same key."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import httpx

from tests.live import wait_until

TEXT = "De politie sloot maandag de brug af. " * 10


class Crowd:
    def __init__(self, client, hrefs):
        self._client = client
        self.acknowledged = {href: [] for href in hrefs}
        self.failures = 0
        self.stop = Event()

    def keep_saving(self, href):
        saved = self.acknowledged[href]
        while not self.stop.wait(0.02) and len(saved) < 2000:
            step = {"type": "add_event", "id": f"e{len(saved)}", "span": [0, 35]}
            self._send(href, {"version": len(saved), "key": step["id"], "steps": [step]})
            saved.append(step["id"])

    def wait_for_more_saves(self):
        before = {href: len(saved) for href, saved in self.acknowledged.items()}
        wait_until(lambda: all(len(self.acknowledged[href]) >= count + 3 for href, count in before.items()))

    def assert_nothing_lost_or_doubled(self):
        for href, saved in self.acknowledged.items():
            stored = self._client.get(href).json()
            assert ([event["id"] for event in stored["events"]], stored["version"]) == (saved, len(saved))

    def _send(self, href, edit):
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            try:
                response = self._client.post(f"{href}/edits", json=edit)
                if response.status_code != 503:
                    assert response.json() == {"version": edit["version"] + 1}
                    return
            except httpx.TransportError:
                pass
            self.failures += 1
            time.sleep(0.1)
        raise AssertionError("the server did not come back")


@contextmanager
def saving_crowd(server, client, project):
    rows = server.upload(client, project, [{"id": f"a{number}", "text": TEXT} for number in range(3)])
    crowd = Crowd(client, [row["href"] for row in rows])
    with ThreadPoolExecutor() as pool:
        people = [pool.submit(crowd.keep_saving, href) for href in crowd.acknowledged]
        try:
            crowd.wait_for_more_saves()
            yield crowd
            crowd.wait_for_more_saves()
        finally:
            crowd.stop.set()
            for person in people:
                person.result()
    crowd.assert_nothing_lost_or_doubled()
