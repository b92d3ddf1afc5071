"""schemathesis sends what OpenAPI allows, and what it does not, to every call. None may end in a 500."""

import re

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, Phase, settings
from schemathesis.checks import not_a_server_error

from clusters.models import Cluster
from corpus.models import Document, Job, Membership, Role
from corpus.people import create_token
from tests.records import bridge
from tests.team.helpers import assign
from workflow.people.invitations import invite

KNOWN = re.compile(r"{(project|document|cluster|job|assignment|member|invitation)}")


def description():
    """OpenAPI without what the test fills in: generating that would only give the same request again."""
    described = SchemaGenerator().get_schema(public=True)
    paths = {KNOWN.sub(r"<\1>", path): operations for path, operations in described["paths"].items()}
    for path, operations in paths.items():
        for operation in operations.values():
            operation.pop("security", None)
            operation["parameters"] = [
                each
                for each in operation.get("parameters", [])
                if each["in"] != "path" or f"<{each['name']}>" not in path
            ]
    return described | {"paths": paths}


schema = schemathesis.openapi.from_dict(description())
schema.app = get_wsgi_application()


@pytest.fixture
def known(admin, client_as, import_records):
    """Addresses that exist, so that calls get past their 404."""
    noor = client_as("annotator", "noor").user
    import_records(bridge(), bridge(id="a2", annotator="noor"))
    # As Django's own test client does: the connection holds the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield {
        "project": "nieuws",
        "document": Document.objects.first().pk,
        "cluster": Cluster.objects.get().pk,
        "job": Job.objects.first().pk,
        "assignment": assign(noor, Cluster.objects.get()).pk,
        "member": Membership.objects.get(user=noor).pk,
        "invitation": invite(admin=Membership.objects.get(user=admin.user), role=Role.READER)[0].pk,
    }
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def token(admin):
    return create_token(admin.user)


@schema.parametrize()
@settings(
    max_examples=12, derandomize=True, deadline=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)
def test_no_request_makes_the_server_fail(case, known, token):
    case.path = re.sub(r"<(\w+)>", lambda found: str(known[found[1]]), case.path)
    with transaction.atomic():
        case.call_and_validate(headers={"Authorization": f"Token {token}"}, checks=[not_a_server_error])
        transaction.set_rollback(True)
