import pytest

from corpus.models import Document, Project
from ml.learning.material import records_to_learn_from
from tests.agreement.versions import CLOSING, CLOSURE, sequel, version
from tests.api import API, ok
from tests.editing import Editor, step
from tests.team.helpers import assign, visible
from workflow.people.members import may_set_password
from workflow.practice import remove_orphaned_copies


@pytest.fixture
def gold(import_records, curator):
    import_records(version("curated", split="train"), version("daan"), sequel("curated") | {"approved": False})
    gold = Document.objects.get(key="a1")
    ok(curator.put(f"{API}/practice/{gold.pk}"), 204)
    return gold


@pytest.fixture
def newcomer(client_as):
    return client_as("annotator", "lien")


@pytest.fixture
def copy(gold, newcomer):
    """The newcomer has marked two of gold's three events."""
    number = ok(newcomer.post(f"{API}/practice/{gold.pk}/attempt"))["copy"]
    marked = [step("add_event", id=each["id"], span=each["span"]) for each in (CLOSING, CLOSURE)]
    Editor(newcomer, f"{API}/documents/{number}").do(*marked, step("finish_layers", layers=["extents"]))
    return number


def result(client, copy):
    return client.post(f"{API}/practice/copies/{copy}/result")


def test_a_newcomer_is_shown_each_difference_in_the_layers_that_they_finished(newcomer, copy):
    found = ok(result(newcomer, copy))
    assert (found["score"], [each["layer"] for each in found["layers"]]) == (80, ["extents"])
    (missed,) = found["differences"]
    assert (missed["first"], missed["second"]["passage"]["marked"]) == (None, ["Ze hindert het verkeer op de brug"])
    assert "actions" in found["unfinished"]


def test_the_curator_sees_the_score_from_before_gold_was_shown(newcomer, curator, copy):
    ok(result(newcomer, copy))
    Editor(newcomer, f"{API}/documents/{copy}").do(step("add_event", id="e3", span=[67, 100]))
    assert ok(result(newcomer, copy))["score"] == 100
    assert ok(curator.get(f"{API}/practice"))["results"][0]["scores"] == [{"name": "lien", "score": 80, "layers": 1}]


def test_whoever_hands_out_a_cluster_sees_who_practised_on_it(client_as, copy):
    (cluster,) = ok(client_as("admin").get(f"{API}/assignments/waiting"))["clusters"]
    assert cluster["practised_by"] == ["lien"]


def test_practice_counts_nowhere(project, newcomer, curator, client_as, copy, exported):
    assert {record["annotator"] for record in exported()} == {"curated", "daan"}
    assert ok(curator.get(f"{API}/agreement"))["report"]["pairs"] == []
    assert ok(curator.get(f"{API}/adjudication"))["results"][0]["annotators"] == ["daan"]
    assert {record.annotator for record in records_to_learn_from(project, "train")} == {"curated"}
    assert visible(newcomer) == []
    assert [each["name"] for each in ok(newcomer.get("/api/v1/projects"))["results"]] == ["nieuws"]
    assert may_set_password(admin=client_as("admin").user, user=newcomer.user)


def test_a_copy_is_private_and_opens_neither_gold_nor_suggestions(gold, newcomer, client_as, copy):
    opened = ok(newcomer.get(f"{API}/documents/{copy}"))
    assert (opened["practice"], opened["blind"], opened["mentions"]) == (True, True, [])
    assert newcomer.get(f"{API}/documents/{gold.pk}").status_code == 404
    other = client_as("annotator", "noor")
    assert other.get(f"{API}/documents/{copy}").status_code == result(other, copy).status_code == 404


def test_gold_is_not_shown_from_a_cluster_that_is_assigned_to_the_newcomer(gold, newcomer, copy):
    assign(newcomer.user, gold.membership.cluster)
    assert ok(newcomer.get(f"{API}/practice"))["results"] == []
    assert newcomer.post(f"{API}/practice/{gold.pk}/attempt").status_code == result(newcomer, copy).status_code == 404


def test_only_gold_that_a_curator_offers_can_be_practised_on(gold, newcomer, curator):
    assert curator.put(f"{API}/practice/{Document.objects.get(key='a2').pk}").status_code == 400
    ok(curator.delete(f"{API}/practice/{gold.pk}"), 204)
    assert [each["number"] for each in ok(curator.get(f"{API}/practice/gold"))["results"]] == [gold.pk]
    assert newcomer.post(f"{API}/practice/{gold.pk}/attempt").status_code == 404


def test_a_copy_does_not_outlive_its_original(gold, copy):
    remove_orphaned_copies()
    assert Document.objects.filter(pk=copy).exists()
    gold.delete()
    remove_orphaned_copies()
    assert not Document.objects.filter(pk=copy).exists()
    assert [project.name for project in Project.with_deleted.all()] == ["nieuws"]
