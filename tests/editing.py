"""Editing through the API, as the browser does."""

from uuid import uuid4

from tests.api import ok


class Editor:
    """Edits whatever is at `href`: an annotation or a knowledge base."""

    def __init__(self, client, href):
        self.client, self.href = client, href

    def read(self, path=""):
        return ok(self.client.get(self.href + path))

    def send(self, *steps, key=None, version=None):
        version = self.read("/history")["version"] if version is None else version
        return self.client.post(f"{self.href}/edits", {"version": version, "key": key or uuid4().hex, "steps": steps})

    def do(self, *steps, **options):
        return ok(self.send(*steps, **options))["version"]

    def refusal(self, *steps):
        return ok(self.send(*steps), 400)["detail"]


def editors(client, project="nieuws"):
    return [
        Editor(client, row["href"]) for row in client.get(f"/api/v1/projects/{project}/documents").json()["results"]
    ]


def step(kind, **fields):
    return {"type": kind, **fields}
