"""schemathesis sends what OpenAPI allows, and what it does not, to every call. None may end in a 500."""

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, Phase, settings
from schemathesis.checks import not_a_server_error

from clusters.models import Cluster
from corpus.models import Document, Job
from corpus.people import create_token
from tests.records import bridge

schema = schemathesis.openapi.from_dict(SchemaGenerator().get_schema(public=True))
schema.app = get_wsgi_application()


@pytest.fixture
def known(client_as, import_records):
    """Addresses that exist, so that calls get past their 404."""
    import_records(bridge(), bridge(id="a2", annotator="noor"))
    # As Django's own test client does: the connection holds the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield {
        "token": create_token(client_as("admin").user),
        "project": "nieuws",
        "document": Document.objects.first().pk,
        "cluster": Cluster.objects.get().pk,
        "job": Job.objects.first().pk,
    }
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@schema.parametrize()
@settings(
    max_examples=12, derandomize=True, deadline=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)
def test_no_request_makes_the_server_fail(case, known):
    case.path_parameters = {name: known.get(name, value) for name, value in (case.path_parameters or {}).items()}
    with transaction.atomic():
        case.call_and_validate(headers={"Authorization": f"Token {known['token']}"}, checks=[not_a_server_error])
        transaction.set_rollback(True)
