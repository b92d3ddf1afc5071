"""The commands as a user's script runs them."""

import json
import socket

import pytest

from tests.live import SQLITE, samenloop
from tests.records import assert_holds, bridge


@pytest.fixture(scope="module")
def run(new_home, tmp_path_factory):
    home = new_home(tmp_path_factory.mktemp("home"))
    return lambda *arguments, **options: samenloop(*arguments, home=home, **SQLITE, **options)


def test_a_bad_file_is_named_and_the_others_are_imported(run, tmp_path):
    (tmp_path / "fout.jsonl").write_text(
        '{"text": "Goed."}\n{"text": "Fout.", "events": [{"id": "e1", "span": [0, 9]}]}'
    )
    (tmp_path / "goed.jsonl").write_text(json.dumps(bridge()))
    result = run("import", tmp_path / "fout.jsonl", tmp_path / "goed.jsonl", "--project", "p", check=False)
    assert (result.returncode, "fout.jsonl, line 2: event e1" in result.stderr) == (1, True)
    run("export", "--project", "p", "--format", "jsonl", "-o", tmp_path / "uit.jsonl")
    assert_holds(json.loads((tmp_path / "uit.jsonl").read_text()), bridge())


def test_a_token_is_all_that_is_printed(run):
    run("user", "add", "noor", "--project", "p", "--role", "annotator")
    assert run("token", "noor").stdout.strip().isalnum()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["token", "niemand"], "no user 'niemand'"),
        (["export", "--project", "nergens", "-o", "/dev/null"], "no project 'nergens'"),
        (["user", "add", "curated", "--project", "p", "--role", "reader"], "reserved"),
        (["token", "zo\udceb"], "not valid utf-8"),
        (["predict", __file__, "--layers", "all", "-o", "nergens/uit.jsonl"], "no folder nergens"),
    ],
)
def test_bad_input_gives_its_cause_and_no_traceback(run, arguments, cause):
    result = run(*arguments, check=False)
    assert (result.returncode, cause in result.stderr, "Traceback" in result.stderr) == (1, True, False)


@pytest.mark.parametrize("variable", ["DATABASE_URL", "REDIS_URL", "SAMENLOOP_WORKER_TIMEOUT"])
def test_a_mistyped_setting_is_named(variable, tmp_path):
    result = samenloop("migrate", home=tmp_path, check=False, **{variable: "fout"})
    assert result.stderr.startswith(f"Error: {variable} must be")


def test_a_damaged_database_is_named(tmp_path):
    (tmp_path / "samenloop.sqlite3").write_text("Dit is geen database. " * 10)
    result = samenloop("migrate", home=tmp_path, check=False, DATABASE_URL="")
    assert result.stderr == "Error: cannot open the database: file is not a database\n"


def test_a_port_that_is_taken_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("up", "--port", port := taken.getsockname()[1], check=False)
    assert (result.returncode, f"cannot listen on port {port}" in result.stderr) == (1, True)


def test_the_help_says_what_each_command_does_and_stores_nothing(tmp_path):
    shown = samenloop("--help", home=tmp_path / "home").stdout
    assert "token        Print a new API token for the user NAME." in shown
    assert not (tmp_path / "home").exists()
