from collections import defaultdict

import pytest

from clusters.models import ClusterMember
from corpus.models import Document
from tests.api import API, finished, ok
from tests.clusters.news import NEWS


class Admin:
    """The clusters API, with documents and clusters named by the ids of articles."""

    def __init__(self, client):
        self.client = client

    def get(self, path="", **query):
        return ok(self.client.get(f"{API}/clusters{path}", query))

    def post(self, path, body=None):
        return self.client.post(f"{API}/clusters/{path}", body)

    def job(self, path, body=None):
        return finished(self.client, self.post(path, body))

    def build(self, *, replace=False, trial=False, **settings):
        return self.job("builds", {"settings": settings, "replace": replace, "trial": trial})

    def edit(self, kind, *keys, confirm=False, status=200, **step):
        if keys:
            step["documents"] = [Document.objects.get(key=key).pk for key in keys]
        return ok(self.post("edits", {"step": {"type": kind, **step}, "confirm": confirm}), status)

    def undo(self, edited):
        return self.post(f"edits/{edited['change']}/undo")

    def home(self, key):
        return ClusterMember.objects.get(document__key=key).cluster_id

    def detail(self, key, **query):
        return self.get(f"/{self.home(key)}", **query)

    def groups(self):
        found = defaultdict(set)
        for cluster, key in ClusterMember.objects.values_list("cluster", "document__key"):
            found[cluster].add(key)
        return sorted(found.values(), key=max, reverse=True)


@pytest.fixture
def admin(client_as):
    return Admin(client_as("admin"))


@pytest.fixture
def archive(import_records):
    import_records(*NEWS.values())


@pytest.fixture
def built(archive, admin):
    job = admin.build()
    assert job["state"] == "done", job["error"]
    return job["result"]
