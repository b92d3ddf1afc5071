import json
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clusters.models import Cluster
from corpus.models import Document, Job
from corpus.record import LAYERS, Span
from events.models import Annotation
from tests.api import API, ok
from tests.editing import Editor, editors, step
from tests.records import bridge
from tests.team.helpers import assign, finish_all, visible
from workflow.annotations import lock_annotation
from workflow.assignments.spreading import Task, spread
from workflow.models import Assignment, Suggestion
from workflow.steps.types import AddEvent
from workflow.suggestions import Proposal, replace_suggestions

ADD_EVENT = step("add_event", id="e1", span=[0, 28])


def hand_out(admin, **order):
    return admin.post(f"{API}/assignments", order)


def own(client):
    return ok(client.get(f"{API}/my-work"))


def suggest(key, user):
    annotation = lock_annotation(document=Document.objects.get(key=key), annotator=user)
    proposal = Proposal("extents", (AddEvent("s1", Span(3, 10)),), 0.9)
    replace_suggestions(annotation=annotation, layers=["extents"], proposals=[proposal], model="test")


def test_an_annotator_sees_what_is_assigned_to_them_or_holds_their_work(admin, noor, clusters, import_records):
    assert visible(noor) == []
    assign(noor.user, clusters["brug"])
    import_records(
        bridge(id="eigen", cluster="brand", annotator="noor"), bridge(id="andermans", annotator="piet", cluster=None)
    )
    assert visible(noor) == ["brug-1", "brug-2", "eigen"]
    opened = {each.read()["id"]: noor.get(each.href).status_code for each in editors(admin)}
    assert opened == {"brug-1": 200, "brug-2": 200, "eigen": 200, "brand-1": 404, "los": 404, "andermans": 404}
    lines = noor.get(f"{API}/export/jsonl").getvalue().splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["brug-1", "brug-2", "eigen"]


def test_work_in_one_article_does_not_open_the_rest_of_its_cluster(noor, clusters, import_records):
    import_records(bridge(annotator="noor"))
    board = Editor(noor, f"{API}/clusters/{clusters['brug'].pk}/knowledge-base")
    elsewhere = step("in_document", document=Document.objects.get(key="brug-1").pk, step=ADD_EVENT)
    assert board.send(elsewhere).status_code == board.send(step("together", steps=[elsewhere])).status_code == 404
    assert board.send(elsewhere | {"document": 2**70}).status_code == 400
    assert visible(noor) == ["a1"]


def test_everything_that_waits_is_handed_out_once_and_gets_a_split(admin, noor, piet, clusters, import_records):
    import_records(bridge(id="goud", cluster="klaar"))
    ok(hand_out(admin, annotators=["noor", "piet"]), 201)
    assert sorted([visible(noor), visible(piet)]) == [["brand-1", "los"], ["brug-1", "brug-2"]]
    assert set(Cluster.objects.exclude(split=None).values_list("name", flat=True)) == {"brug", "brand"}
    assert ok(admin.get(f"{API}/assignments/waiting")) == {"clusters": [], "loose_documents": 0}
    assert hand_out(admin, annotators=["noor"]).status_code == 400


@pytest.mark.parametrize(
    "order",
    [
        {"annotators": ["noor"], "double_share": 0.5},
        {"annotators": ["reader"]},
        {"annotators": []},
        {"annotators": ["noor"], "clusters": [999_999]},
    ],
)
def test_an_impossible_order_assigns_nothing(admin, noor, client_as, clusters, order):
    client_as("reader")
    assert hand_out(admin, **order).status_code == 400
    assert not Assignment.objects.exists()


@given(st.lists(st.integers(1, 15), min_size=1, max_size=60), st.integers(2, 6), st.floats(0, 1))
def test_the_chosen_share_is_doubled_evenly_over_pairs(sizes, people, share):
    loads = dict.fromkeys(range(people), 0)
    shares = spread([Task(size) for size in sizes], loads=loads, earlier_pairs=Counter(), double_share=share, seed=1)
    pairs = Counter(each for each in shares if len(each) == 2)
    assert all(shares)
    assert abs(pairs.total() - share * len(sizes)) <= 1
    counts = [pairs[pair] for pair in combinations(range(people), 2)]
    assert max(counts) - min(counts) <= 1


def test_people_end_up_with_as_many_articles_counting_what_they_still_have():
    sizes, loads = [3 + place % 11 for place in range(50)], {1: 30, 2: 0, 3: 0, 4: 5}
    shares = spread([Task(size) for size in sizes], loads=loads, earlier_pairs=Counter(), double_share=0.24, seed=1)
    totals = [
        load + sum(n for n, who in zip(sizes, shares, strict=True) if person in who) for person, load in loads.items()
    ]
    assert max(totals) - min(totals) <= min(sizes)


def test_test_clusters_and_double_work_are_blind_by_default(admin, noor, piet, clusters):
    Cluster.objects.filter(name="brand").update(split="test")
    Cluster.objects.filter(name="brug").update(split="train")
    ok(hand_out(admin, annotators=["noor"]), 201)
    assert {row["name"]: row["blind"] for row in own(noor)["results"]} == {"brug": False, "brand": True, "los": False}
    ok(hand_out(admin, annotators=["piet"], clusters=[clusters["brug"].pk]), 201)
    assert [each.blind for each in clusters["brug"].assignments.all()] == [True, True]


def test_blind_work_gets_no_suggestions_until_the_admin_says_so(admin, noor, clusters):
    assignment = assign(noor.user, clusters["brand"], blind=True)
    (editor,) = editors(noor)
    editor.do(ADD_EVENT)
    suggest("brand-1", noor.user)
    assert not Job.objects.filter(kind="suggest").exists()
    assert (editor.read()["blind"], editor.read()["suggestions"], Suggestion.objects.count()) == (True, [], 0)
    ok(admin.patch(f"{API}/assignments/{assignment.pk}", {"blind": False}))
    suggest("brand-1", noor.user)
    assert (editor.read()["blind"], len(editor.read()["suggestions"])) == (False, 1)


def test_work_that_has_had_suggestions_loses_them_but_does_not_turn_blind(admin, noor, clusters):
    assignment = assign(noor.user, clusters["brug"])
    aided, unaided = editors(noor)
    unaided.do(ADD_EVENT)
    suggest("brug-1", noor.user)
    (suggestion,) = aided.read()["suggestions"]
    ok(admin.patch(f"{API}/assignments/{assignment.pk}", {"blind": True}))
    assert (aided.read()["blind"], unaided.read()["blind"]) == (False, True)
    assert aided.read()["suggestions"] == aided.read("/assistance")["suggestions"] == []
    assert "no suggestion" in aided.refusal(step("accept_suggestion", suggestion=suggestion["id"]))


def test_what_was_completed_blind_or_imported_keeps_its_flag(admin, noor, clusters, import_records):
    import_records(bridge(cluster="brand", annotator="noor"))
    assignment = assign(noor.user, clusters["brand"], blind=True)
    finish_all(noor)
    ok(admin.patch(f"{API}/assignments/{assignment.pk}", {"blind": False}))
    assert dict(Annotation.objects.values_list("document__key", "blind")) == {"brand-1": True, "a1": None}


def test_continue_leads_through_the_articles_and_then_to_the_concepts(noor, clusters):
    assert own(noor) == {"results": [], "continue_at": None}
    assign(noor.user, clusters["brug"])
    first, second = editors(noor)
    second.do(ADD_EVENT)
    assert own(noor)["continue_at"] == second.read()["page"]
    second.do(step("finish_layers", layers=LAYERS[:-1]))
    assert own(noor)["continue_at"] == first.read()["page"]
    first.do(step("finish_layers", layers=LAYERS[:-1]))
    assert f"/clusters/{clusters['brug'].pk}/concepts" in own(noor)["continue_at"]
    assert own(noor)["results"][0]["by_pass"] == [2, 2, 2, 2, 0]


def test_an_assignment_is_finished_only_when_its_articles_are_or_on_purpose(noor, piet, clusters, import_records):
    path = f"{API}/assignments/{assign(noor.user, clusters['brand']).pk}"
    assert noor.post(f"{path}/finish").status_code == 409
    finish_all(noor)
    assert piet.post(f"{path}/finish").status_code == 404
    assert ok(noor.post(f"{path}/finish"))["state"] == "finished"
    import_records({"id": "brand-2", "cluster": "brand", "text": "De loods is verloren."})
    assert own(noor)["results"][0]["state"] == "started"
    assert ok(noor.post(f"{path}/finish", {"anyway": True}))["state"] == "finished"
    assert ok(noor.post(f"{path}/reopen"))["state"] == "started"


def test_what_is_sent_back_comes_first_with_its_note(noor, client_as, clusters):
    assign(noor.user, clusters["brug"])
    path = f"{API}/assignments/{assign(noor.user, clusters['brand']).pk}"
    editors(noor)[0].do(ADD_EVENT)
    ok(noor.post(f"{path}/finish", {"anyway": True}))
    ok(client_as("curator").post(f"{path}/send-back", {"note": "De tijd ontbreekt."}))
    first = own(noor)["results"][0]
    assert (first["name"], first["state"], first["note"]) == ("brand", "sent_back", "De tijd ontbreekt.")
    assert own(noor)["continue_at"] == first["page"]


def test_handing_over_leaves_the_work_with_its_maker(admin, noor, piet, clusters):
    assignment = assign(noor.user, clusters["brug"])
    editors(noor)[0].do(ADD_EVENT)
    ok(admin.post(f"{API}/assignments/{assignment.pk}/hand-over", {"to": "piet"}))
    assert (visible(noor), visible(piet)) == (["brug-1"], ["brug-1", "brug-2"])
    assert [len(editors(each)[0].read()["events"]) for each in (noor, piet)] == [1, 0]
