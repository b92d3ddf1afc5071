import json
import shutil

import pytest
from hypothesis import settings
from rest_framework.test import APIClient

from corpus.job_running import run_inline
from corpus.models import Role
from corpus.people import ensure_user, set_role
from corpus.projects import ensure_project
from exchange.exporting import project_records
from exchange.importing.files import import_path
from exchange.jsonl import write_lines
from exchange.sources import ReadOptions
from tests.live import SQLITE, samenloop

# The same examples in every run, and no deadlines. `--hypothesis-profile default` draws new ones.
settings.load_profile("ci")


@pytest.fixture(scope="session")
def new_home(tmp_path_factory):
    """`new_home(folder)` makes that a SAMENLOOP_HOME with an empty database: a copy, since migrating takes seconds."""
    samenloop("migrate", home=(migrated := tmp_path_factory.mktemp("migrated")), **SQLITE)
    return lambda folder: shutil.copytree(migrated, folder, dirs_exist_ok=True)


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    from tests.ml.tiny_encoder import save_random_encoder

    return save_random_encoder(tmp_path_factory.mktemp("tiny-encoder"))


@pytest.fixture
def project(db):
    return ensure_project("nieuws")


@pytest.fixture
def client_as(project):
    """`client_as("annotator")` is an API client of a member with that role, who is named after it by default."""

    def make(role, name=None):
        user = ensure_user(name or role)
        if role != "outsider":
            set_role(user=user, project=project, role=Role(role))
        client = APIClient()
        client.default_format = "json"
        client.force_authenticate(user)
        client.user = user
        return client

    return make


@pytest.fixture
def admin(client_as):
    return client_as("admin")


@pytest.fixture
def curator(client_as):
    return client_as("curator")


@pytest.fixture
def import_file(project):
    def run(path, *, into=project, annotator=None, **options):
        def work(run):
            return import_path(run, path=path, project=into, annotator=annotator, options=ReadOptions(**options))

        return run_inline("import", work, project=into, show=lambda share: None)

    return run


@pytest.fixture
def import_records(import_file, tmp_path):
    """Imports JSON objects, as a file."""

    def run(*records, **options):
        path = tmp_path / "records.jsonl"
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        return import_file(path, **options)

    return run


@pytest.fixture
def exported(project):
    """The export, as JSON objects."""
    return lambda of=project: [json.loads(line) for line in write_lines(project_records(of))]


def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db"}.intersection(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")
