"""Generated from the URL table: every endpoint as every role, as an outsider and as nobody."""

import pytest
from django.db import transaction
from django.urls import path
from rest_framework.test import APIClient

from annotation_server.api.base import EDITORS, ProjectView, SignedInView
from clusters.models import Cluster
from corpus.jobs import enqueue
from corpus.models import Document, Membership, Role
from corpus.people import set_role
from corpus.projects import ensure_project
from tests.api import API, ok
from tests.editing import Editor, step
from tests.records import bridge
from tests.team.endpoints import PARAMETER, endpoints, objection, reviewed
from tests.team.helpers import assign
from workflow.people.invitations import invite

# In every text, label and note that the annotator has no business with.
SECRET = "geheim"


@pytest.fixture
def clients(client_as):
    everyone = {role: client_as(role) for role in [*Role.values, "outsider"]}
    set_role(user=everyone["outsider"].user, project=ensure_project("elders"), role=Role.ADMIN)
    return everyone | {"nobody": APIClient()}


@pytest.fixture
def rows(project, clients, piet, import_records):
    """The URL parameters of what the annotator shares with piet, and of what only piet has."""
    work = {
        "event_chains": [{"events": ["e1"], "concept": "c1"}],
        "concepts": [{"id": "c1", "label": SECRET}],
        "notes": [{"id": "n1", "text": SECRET}],
    }
    hidden = {"id": SECRET, "title": SECRET, "cluster": SECRET, "text": f"{bridge()['text']} Dat is {SECRET}."}
    import_records(
        bridge(annotator="annotator"),
        bridge(**work),
        bridge(annotator="piet", **work),
        bridge(annotator="piet", **work, **hidden),
        bridge(annotator="piet", **hidden | {"id": f"{SECRET}-2", "cluster": "brug"}),
    )
    assign(clients["annotator"].user, Cluster.objects.create(project=project, name="leeg"))
    admin = Membership.objects.get(user=clients["admin"].user)
    common = {
        "project": project.name,
        "name": "jsonl",
        "member": Membership.objects.get(user=piet.user).pk,
        "invitation": invite(admin=admin, role=Role.READER)[0].pk,
        "job": enqueue("suggest", {}, project=project, by=piet.user).pk,
    }
    found = {}
    for label, key in [("shared", "a1"), ("hidden", SECRET)]:
        document = Document.objects.get(key=key)
        cluster = document.membership.cluster
        found[label] = common | {
            "document": document.pk,
            "cluster": cluster.pk,
            "assignment": assign(piet.user, cluster).pk,
        }
        Editor(piet, f"{API}/documents/{document.pk}").do(step("set_note", id="n2", text=SECRET))
    return found


def call(client, endpoint, values, query=None):
    """Returns the status and the body, and leaves nothing behind."""
    with transaction.atomic():
        response = getattr(client, endpoint.method)(endpoint.path(values), query or {}, follow=False)
        body = b"".join(response.streaming_content) if response.streaming else response.content
        transaction.set_rollback(True)
    return response.status_code, body.decode(errors="replace")


def test_every_endpoint_has_a_stated_rule():
    table = reviewed()
    objections = {str(each): objection(each, table) for each in endpoints()}
    assert {name: why for name, why in objections.items() if why} == {}
    assert table.keys() - objections.keys() == set(), "these rules are for endpoints that do not exist"


def test_an_endpoint_without_a_rule_is_noticed():
    class Forgotten(ProjectView):
        roles = {"get": EDITORS}
        get = post = None

    class Outside(SignedInView):
        get = None

    added = [path("projects/<name:project>/new", Forgotten.as_view()), path("new", Outside.as_view())]
    assert [bool(objection(each, reviewed())) for each in endpoints(added)] == [True, True, True]


def test_every_endpoint_lets_in_those_whom_its_rule_names_and_no_others(clients, rows):
    table, wrong = reviewed(), []
    for endpoint in endpoints():
        rule = endpoint.declared or table.get(str(endpoint), set())
        if "no-data" in rule:
            continue
        for who, client in clients.items():
            status, body = call(client, endpoint, rows["shared"])
            if "staff" in rule:
                right = status == 302
            elif who == "nobody" and "anyone" not in rule:
                right = status == 401
            elif endpoint.in_project and who not in rule:
                right = status == (404 if who == "outsider" else 403)
            elif "own-rows" in rule:
                right = status != 401 and status < 500
            else:
                right = status not in (401, 403) and status < 500 and "no such project" not in body
            if not right:
                wrong.append(f"{endpoint} as {who}: {status} {body[:100]}")
    assert wrong == []


def test_no_endpoint_shows_an_annotator_other_peoples_work_or_documents(clients, rows):
    def query(values, whose):
        return {"annotator": whose, "words": "politie", "document": values["document"], "documents": values["document"]}

    def telling(who):
        reads = [
            each
            for each in endpoints()
            if each.view and each.method == "get" and "annotator" in (each.declared or ["annotator"])
        ]
        return {
            str(each)
            for each in reads
            if "no-data" not in reviewed().get(str(each), ())
            for values in rows.values()
            for whose in ("", "piet", "curated")
            if SECRET in call(clients[who], each, values, query(values, whose))[1]
        }

    assert telling("annotator") == set()
    assert {"GET P/search", "GET P/documents/<document>/history", "GET P/export/<name>"} <= telling("curator")


def test_no_endpoint_acts_on_a_row_that_is_not_the_callers(clients, rows):
    """The outsider is an admin elsewhere, and tries this project's numbers under that project's name."""
    attempts = [("annotator", rows["hidden"]), ("outsider", rows["hidden"] | {"project": "elders"})]
    numbered = [each for each in endpoints() if set(PARAMETER.findall(each.route)) - {"project", "name"}]
    answers = {f"{each} as {who}": call(clients[who], each, values)[0] for each in numbered for who, values in attempts}
    assert {name: status for name, status in answers.items() if status not in (400, 403, 404)} == {}
    ok(clients["admin"].get(f"/api/v1/jobs/{rows['hidden']['job']}"))


def test_no_endpoint_shows_what_has_been_deleted(clients, rows):
    def telling():
        reads = [each for each in endpoints() if each.in_project and each.method == "get"]
        query = {"annotator": "piet", "words": SECRET}
        bodies = {str(each): call(clients["admin"], each, rows["shared"], query)[1] for each in reads}
        return {name for name, body in bodies.items() if f"Dat is {SECRET}" in body or f'"title":"{SECRET}"' in body}

    assert {"GET P/documents", "GET P/search", "GET P/export/<name>", "GET P/questions"} <= telling()
    numbers = {"cluster": rows["hidden"]["cluster"], "document": Document.objects.get(key=f"{SECRET}-2").pk}
    for kind, number in numbers.items():
        ok(clients["admin"].post(f"{API}/delete", {"kind": kind, "number": number, "confirm": True}), 201)
    assert telling() == set()
