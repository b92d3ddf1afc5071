import pytest

from tests.editing import Editor, editors, step
from tests.records import assert_holds, bridge


@pytest.fixture
def documents(client_as, import_records):
    two_events = [*bridge()["events"], {"id": "e2", "span": [37, 50]}]
    import_records(bridge(id="a1", events=two_events), bridge(id="a2"), bridge(id="elders", cluster="storm"))
    return editors(client_as("admin"))


@pytest.fixture
def board(documents):
    href = f"/api/v1/projects/nieuws/clusters/{documents[0].read()['cluster_number']}/knowledge-base"
    board = Editor(documents[0].client, href)
    board.do(step("add_concept", id="c1", label="Afsluiting"), step("add_concept", id="c2", label="Hinder"))
    return board


def link(document, event, concept):
    return step(
        "in_document", document=document.read()["number"], step=step("set_concept", event=event, concept=concept)
    )


def chains(document):
    return [(chain["events"], chain["concept"]) for chain in document.read()["event_chains"]]


def test_a_step_raises_the_version_of_each_annotation_that_it_touches(board, documents):
    board.do(link(documents[0], "e1", "c1"))
    assert [document.read()["version"] for document in documents] == [2, 1, 1]
    assert_holds(documents[0].read()["concepts"], [{"id": "c1", "label": "Afsluiting"}])


def test_merging_concepts_merges_their_chains_and_undo_parts_them(board, documents):
    board.do(link(documents[0], "e1", "c1"), link(documents[0], "e2", "c2"), link(documents[1], "e1", "c2"))
    before = [chains(document) for document in documents]
    board.do(step("merge_concepts", source="c2", target="c1"))
    assert [chains(document) for document in documents[:2]] == [[(["e1", "e2"], "c1")], [(["e1"], "c1")]]
    board.do(step("undo"))
    assert [chains(document) for document in documents] == before
    assert documents[1].read()["concepts"][0]["label"] == "Hinder"


def test_deleting_a_concept_unlinks_its_chains_and_keeps_its_parts(board, documents, exported):
    board.do(step("update_concept", id="c2", parent="c1"), link(documents[0], "e1", "c1"))
    board.do(step("delete_concept", id="c1"))
    assert chains(documents[0]) == []
    assert_holds(exported()[0]["concepts"], [{"id": "c2", "parent": None}])


def test_parents_cannot_form_a_cycle(board):
    board.do(step("update_concept", id="c2", parent="c1"))
    assert "cycle" in board.refusal(step("update_concept", id="c1", parent="c2"))


def test_a_parent_must_exist_before_the_next_step_follows_it(board):
    steps = [step("update_concept", id="c2", parent=""), step("merge_concepts", source="c1", target="c2")]
    assert "does not exist" in board.refusal(step("together", steps=steps))


def test_a_concept_stays_within_its_cluster(board, documents):
    assert "not in this cluster" in board.refusal(link(documents[2], "e1", "c1"))
    assert "no concept c1" in documents[2].refusal(step("set_concept", event="e1", concept="c1"))


def test_a_concept_that_is_in_use_cannot_be_undone_away(board, documents):
    documents[0].do(step("set_concept", event="e1", concept="c2"))
    assert "concept c2 is used in" in board.refusal(step("undo"))


def test_an_event_cannot_be_undone_from_under_its_concept(board, documents):
    documents[1].do(step("add_event", id="e2", span=[37, 50]))
    board.do(link(documents[1], "e2", "c1"))
    assert "later steps depend on it" in documents[1].refusal(step("undo"))


def test_concepts_are_exported_even_if_their_maker_has_annotated_nothing(client_as, import_records, exported):
    import_records({"id": "kaal", "text": "De brug is dicht.", "cluster": "brug"})
    (document,) = editors(client := client_as("admin"))
    href = f"/api/v1/projects/nieuws/clusters/{document.read()['cluster_number']}/knowledge-base"
    Editor(client, href).do(step("add_concept", id="c1", label="Afsluiting"))
    assert_holds(exported(), [{"annotator": "curated", "concepts": [{"label": "Afsluiting"}]}])
