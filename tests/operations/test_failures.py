"""Real processes are killed here, on both databases."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from uuid import uuid4

import psycopg2
import pytest

from annotation_server.demo_project import ARTICLES
from benchmarks import workload
from tests import services
from tests.live import running_server, wait_until
from tests.operations.crowd import saving_crowd

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="processes are found through /proc")

QUICK_TO_MOURN = {"SAMENLOOP_WORKER_TIMEOUT": "4"}


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def server(request, new_home, tmp_path_factory):
    """Its encoder is a folder that only the training fills, so that no other worker spends seconds on loading one."""
    team = services.environment_for(*request.getfixturevalue("team_services")) if request.param != "sqlite" else {}
    home = new_home(tmp_path_factory.mktemp("home"))
    with running_server(home, SAMENLOOP_ENCODER=str(home / "encoder"), **QUICK_TO_MOURN, **team) as running:
        running.client = running.add_user("anna", project="eerste", role="admin")
        yield running


@pytest.fixture
def site(server):
    name = server.client.post("/api/v1/projects", json={"name": uuid4().hex}).json()["name"]
    return SimpleNamespace(name=name, api=f"/api/v1/projects/{name}", client=server.client)


def kill(server, words):
    victims = server.processes(words)
    assert victims
    for pid in victims:
        os.kill(pid, signal.SIGKILL)


def skip_the_mourning(server, started, attempt):
    """As if the killed worker had been silent for long. The test of the import waits for that in earnest."""
    url = server.environment["DATABASE_URL"]
    database = psycopg2.connect(url) if url else sqlite3.connect(server.home / "samenloop.sqlite3", timeout=60)
    with closing(database), database:
        database.cursor().execute(
            "UPDATE corpus_job SET heartbeat_at = '2000-01-01 00:00:00' "
            f"WHERE id = {started.json()['job']} AND attempts = {attempt}"
        )


def wait_for_attempt(site, started, attempt, *, progress=0.0):
    def has_begun():
        (row,) = (row for row in site.client.get(f"{site.api}/jobs").json()["results"] if row["job"]["id"] == job)
        assert row["job"]["state"] in ("queued", "running"), f"it ended before it could be killed: {row}"
        return (row["job"]["state"], row["attempts"]) == ("running", attempt) and row["job"]["progress"] >= progress

    job = started.json()["job"]
    wait_until(has_begun)


@cache
def workload_file(count):
    return "".join(json.dumps(record) + "\n" for record in workload.records(count)).encode()


def start_import(site, count):
    return site.client.post(f"{site.api}/imports", files={"file": ("groot.jsonl", workload_file(count))})


def exported_ids(site):
    return [json.loads(line)["id"] for line in site.client.get(f"{site.api}/export/jsonl").content.splitlines()]


def test_no_acknowledged_edit_is_lost_when_the_web_server_is_killed(server, site):
    with saving_crowd(server, site.client, site.name):
        kill(server, "gunicorn")


def test_an_import_whose_worker_is_killed_is_done_again_and_not_doubled(server, site):
    started = start_import(site, 1200)
    wait_for_attempt(site, started, 1, progress=0.05)
    kill(server, "worker bulk")
    assert exported_ids(site) == []
    assert server.finish(site.client, started)["state"] == "done"
    assert exported_ids(site) == [f"d{number}" for number in range(1200)]


def test_a_job_that_kills_its_worker_stops_after_three_tries(server, site):
    started = start_import(site, 1200)
    for attempt in (1, 2, 3):
        wait_for_attempt(site, started, attempt)
        kill(server, "worker bulk")
        skip_the_mourning(server, started, attempt)
    assert server.finish(site.client, started)["error"] == "The worker died 3 times while running this job."
    assert exported_ids(site) == []


def test_a_cluster_build_whose_worker_is_killed_makes_each_cluster_once(server, site):
    articles = map(json.loads, ARTICLES.read_text().splitlines())
    server.upload(site.client, site.name, [{"id": each["id"], "text": each["text"]} for each in articles])
    # A new worker has yet to load the builder, which leaves time to kill it.
    kill(server, "worker bulk")
    started = site.client.post(f"{site.api}/clusters/builds", json={})
    wait_for_attempt(site, started, 1)
    kill(server, "worker bulk")
    skip_the_mourning(server, started, 1)
    assert server.finish(site.client, started)["state"] == "done"
    clusters = site.client.get(f"{site.api}/clusters").json()["results"]
    clustered = [row for row in site.client.get(f"{site.api}/documents").json()["results"] if row["cluster"]]
    assert min(cluster["size"] for cluster in clusters) >= 2
    assert sum(cluster["size"] for cluster in clusters) == len(clustered)


def test_a_training_whose_worker_is_killed_makes_one_version(server, site, tiny_encoder):
    (server.home / "encoder").symlink_to(tiny_encoder)
    records = [
        workload.record(number) | {"cluster": split, "split": split, "layers": ["sentiment"]}
        for number, split in enumerate(["train"] * 4 + ["dev"])
    ]
    server.upload(site.client, site.name, records)
    started = site.client.post(f"{site.api}/models/train")
    wait_for_attempt(site, started, 1)
    kill(server, "worker models")
    assert site.client.get(f"{site.api}/models").json()["live"] is None
    skip_the_mourning(server, started, 1)
    job = server.finish(site.client, started)
    assert job["state"] == "done", job["error"]
    assert [version["number"] for version in site.client.get(f"{site.api}/models").json()["versions"]] == [1]


def test_saving_and_jobs_go_on_after_redis_and_postgresql_restart(server, site, request):
    if not server.environment["DATABASE_URL"]:
        pytest.skip("SQLite has no servers to restart")
    postgres, redis = request.getfixturevalue("team_services")
    with saving_crowd(server, site.client, site.name) as crowd:
        redis.crash()
        crowd.wait_for_more_saves()
        started = start_import(site, 5)
        assert crowd.failures == 0
        redis.start()
        assert server.finish(site.client, started)["state"] == "done"
        postgres.crash()
        wait_until(lambda: crowd.failures)
        postgres.start()
    assert server.finish(site.client, start_import(site, 6))["result"]["documents"] == 1


@contextmanager
def small_disk():
    with TemporaryDirectory() as folder:
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", folder], capture_output=True).returncode:
            pytest.skip("mounting a small disk takes root")
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def on_small_disk(database):
    with small_disk() as disk:
        if database == "sqlite":
            yield disk, {}
        else:
            small_log = "-c max_wal_size=64MB -c min_wal_size=32MB"
            with services.team_services(inside=disk, postgres_options=small_log) as both:
                yield disk, services.environment_for(*both)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_full_disk_refuses_saves_and_loses_none(database, new_home):
    if database == "postgresql" and not services.AVAILABLE:
        pytest.skip("PostgreSQL and Redis are not installed")
    with (
        on_small_disk(database) as (disk, team),
        running_server(new_home(disk / "home"), SAMENLOOP_ENCODER="/none", **team) as server,
    ):
        client = server.add_user("anna", project="vol", role="admin")
        with saving_crowd(server, client, "vol") as crowd:
            with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
                for _ in range(60_000):
                    filler.write(bytes(4096))
            wait_until(lambda: crowd.failures)
            (disk / "filler").unlink()
