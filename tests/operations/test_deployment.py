"""No Docker engine is needed: the commands that docker-compose.yml names run here as plain processes."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import yaml

from tests.live import Server, samenloop, wait_until
from tests.records import assert_holds, bridge
from tests.services import free_port, is_listening
from tests.shared_data import ROOT

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


def with_defaults(command):
    return [re.sub(r"\$\{\w+:-(.*?)\}", r"\1", word) for word in command]


def test_the_compose_commands_do_the_main_job_with_no_disk_in_common(postgresql, tmp_path):
    port = free_port()

    def machine(service):
        own = {"SAMENLOOP_HOME": str(tmp_path / service), "GUNICORN_CMD_ARGS": f"--bind 127.0.0.1:{port}"}
        own["DJANGO_SETTINGS_MODULE"] = "annotation_server.settings"
        return {"env": os.environ | postgresql | own | {"PATH": PATH, "SAMENLOOP_ENCODER": "/none"}, "cwd": tmp_path}

    subprocess.run(COMPOSE["migrate"]["command"], check=True, **machine("migrate"))
    with ExitStack() as stack:
        processes = [
            stack.enter_context(subprocess.Popen(with_defaults(COMPOSE[service]["command"]), **machine(service)))
            for service in ("web", "suggest-worker", "bulk-worker", "cpu-worker")
        ]
        for process in processes:
            stack.callback(process.terminate)
        wait_until(lambda: is_listening(port))
        server = Server(f"http://127.0.0.1:{port}", tmp_path / "admin", postgresql, None)
        with server.add_user("anna", project="nieuws", role="admin") as client:
            (row,) = server.upload(client, "nieuws", [bridge()])
            assert_holds(client.get("/api/v1/projects/nieuws/export/jsonl").json(), bridge())
            wait_until(lambda: client.get("/api/v1/workers").json() == {"unserved": []})
            # Without an encoder everything else works, and the reason is there for the page to show.
            assert "/none" in wait_until(lambda: client.get("/api/v1/encoder").json()["error"])
            assert "/none" in server.finish(client, client.post(f"{row['href']}/suggest"))["error"]
        for service in ("web", "bulk-worker"):
            check = [word.replace(":8000", f":{port}") for word in COMPOSE[service]["healthcheck"]["test"][1:]]
            subprocess.run(check, check=True, **machine(service))


def test_only_the_web_server_is_published_and_no_secret_has_a_default():
    assert {name: service["ports"] for name, service in COMPOSE.items() if "ports" in service} == {
        "web": ["127.0.0.1:${PORT:-8000}:8000"]
    }
    assert set(re.findall(r"\$\{\w*PASSWORD(..)", json.dumps(COMPOSE))) == {":?"}


def test_one_service_builds_the_image_and_none_pulls_it():
    ours = [service for service in COMPOSE.values() if service["image"] == "samenloop"]
    assert [service for service in ours if "build" in service] == [COMPOSE["migrate"]]
    assert {service["pull_policy"] for service in ours} == {"never"}


def test_djangos_deployment_checks_pass_behind_a_tls_proxy(tmp_path):
    environment = {"SAMENLOOP_HOME": str(tmp_path), "SAMENLOOP_URL": "https://annotatie.example.org"}
    check = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    result = subprocess.run(check, env=environment, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_the_doctor_names_what_is_wrong(new_home, tmp_path):
    nothing = {"DATABASE_URL": "", "REDIS_URL": f"redis://127.0.0.1:{free_port()}"}
    result = samenloop("doctor", "database", "broker", "workers", home=new_home(tmp_path), check=False, **nothing)
    verdicts = [line.split()[:2] for line in result.stdout.splitlines()]
    assert (result.returncode, verdicts) == (1, [["database", "ok"], ["broker", "FAILED"], ["workers", "FAILED"]])


def test_the_web_process_starts_without_the_heavy_libraries_and_loads_no_torch_to_serve(tmp_path):
    script = (
        "import sys; from annotation_server.wsgi import application;"
        "assert not {'numpy', 'scipy', 'torch', 'cassis'} & set(sys.modules);"
        "from django.test import Client;"
        "assert Client(HTTP_HOST='localhost').get('/api/v1/schema').status_code == 200;"
        "assert not {'torch', 'transformers'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], env={"SAMENLOOP_HOME": str(tmp_path)}, cwd=ROOT, check=True)
