"""Through the commands, since a restore makes a database of its own."""

import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection

from annotation_server.demo_project import ARTICLES
from annotation_server.operations.backup import write_backup
from tests.live import SQLITE, samenloop


def export(home, environment):
    samenloop("export", "--project", "demo", "-o", home / "export.jsonl", home=home, **environment)
    return (home / "export.jsonl").read_bytes()


@pytest.fixture(scope="module")
def original(new_home, tmp_path_factory):
    home = new_home(tmp_path_factory.mktemp("original"))
    samenloop("import", ARTICLES, "--project", "demo", home=home, **SQLITE)
    (home / "files/models").mkdir(parents=True)
    (home / "files/models/v1.zip").write_bytes(bytes(range(256)) * 20_000)
    samenloop("backup", "-o", home / "backup.zip", home=home, **SQLITE)
    assert (home / "backup.zip").stat().st_mode & 0o077 == 0
    return home


@pytest.fixture(scope="module")
def original_export(original):
    return export(original, SQLITE)


def test_a_backup_goes_from_sqlite_to_postgresql_and_back(original, original_export, postgresql, new_home, tmp_path):
    server, laptop = tmp_path / "server", new_home(tmp_path / "laptop")
    samenloop("restore", original / "backup.zip", home=server, **postgresql)
    assert export(server, postgresql) == original_export
    assert not (server / "files").exists()

    (tmp_path / "nieuw.txt").write_text("Nieuw bericht")
    samenloop("import", tmp_path / "nieuw.txt", "--project", "demo", home=server, **postgresql)
    samenloop("backup", "-o", tmp_path / "backup.zip", home=server, **postgresql)
    samenloop("restore", tmp_path / "backup.zip", home=laptop, **SQLITE)
    assert export(laptop, SQLITE) == export(server, postgresql)
    assert (laptop / "files/models/v1.zip").read_bytes() == (original / "files/models/v1.zip").read_bytes()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="only there are files kept in the database")
def test_a_backup_has_the_files_of_its_moment(transactional_db, tmp_path):
    name = default_storage.save("scratch/upload", ContentFile(b"Kort."))

    def delete_elsewhere():
        default_storage.delete(name)
        connection.close()

    with ThreadPoolExecutor(1) as other:
        write_backup(tmp_path / "b.zip", lambda share: share > 0.9 and other.submit(delete_elsewhere).result())
    with ZipFile(tmp_path / "b.zip") as archive:
        assert (archive.read(f"files/{name}"), default_storage.exists(name)) == (b"Kort.", False)


def test_a_restore_never_overwrites(original):
    result = samenloop("restore", original / "backup.zip", home=original, check=False, **SQLITE)
    assert (result.returncode, "this database is in use" in result.stderr) == (1, True)


@pytest.mark.parametrize("damage", [lambda whole: whole[:9000], lambda whole: whole[:43] + b"\xff" + whole[44:]])
def test_a_damaged_backup_is_refused(original, damage, tmp_path):
    (tmp_path / "kapot.zip").write_bytes(damage((original / "backup.zip").read_bytes()))
    result = samenloop("restore", tmp_path / "kapot.zip", home=tmp_path / "home", check=False, **SQLITE)
    assert (result.returncode, "not a whole Samenloop backup" in result.stderr) == (1, True)


def test_a_database_of_a_newer_version_is_left_alone(original, tmp_path):
    shutil.copytree(original, tmp_path, dirs_exist_ok=True)
    with closing(sqlite3.connect(tmp_path / "samenloop.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('corpus', '9999', '2030-01-01')")
    before = (tmp_path / "samenloop.sqlite3").read_bytes()
    result = samenloop("migrate", home=tmp_path, check=False, **SQLITE)
    assert (result.returncode, "of a newer Samenloop" in result.stderr) == (1, True)
    assert (tmp_path / "samenloop.sqlite3").read_bytes() == before


def test_an_older_database_is_backed_up_before_it_is_migrated(original, original_export, tmp_path):
    with closing(sqlite3.connect(original / "samenloop.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(tmp_path / "samenloop.sqlite3")])
    older = [sys.executable, "manage.py", "migrate", "ml", "zero", "--skip-checks"]
    subprocess.run(older, env={"SAMENLOOP_HOME": str(tmp_path)}, check=True, capture_output=True)

    assert export(tmp_path, SQLITE) == original_export
    (backup,) = (tmp_path / "backups").iterdir()
    with ZipFile(backup) as archive:
        assert "ml" not in dict(json.loads(archive.read("manifest.json"))["migrations"])
    samenloop("restore", backup, home=tmp_path / "restored", **SQLITE)
    assert export(tmp_path / "restored", SQLITE) == original_export
