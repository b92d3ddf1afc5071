import pytest

from clusters.models import Cluster
from corpus.models import Document
from events.models import Annotation
from tests.stories import bridge_cluster, with_chains

FIRST, SECOND, THIRD = bridge_cluster()


def board_path():
    return f"/api/v1/projects/nieuws/clusters/{Cluster.objects.get().pk}/knowledge-base"


def number(key):
    return Document.objects.get(key=key).pk


def test_the_board_lists_articles_by_date_with_their_chains_and_concepts(import_records, client_as):
    import_records(THIRD | {"event_chains": [{"events": ["e2", "e1"]}]}, with_chains(FIRST, e2="Afsluiting"))
    board = client_as("curator").get(board_path()).json()
    assert [concept["label"] for concept in board["concepts"]] == ["Afsluiting"]
    assert [article["chains"] for article in board["articles"]] == [
        [{"events": ["e1"], "concept": None}, {"events": ["e2"], "concept": "Afsluiting"}],
        [{"events": ["e1", "e2"], "concept": None}],
    ]


def test_a_board_that_was_read_before_shows_the_steps_taken_since(import_records, client_as):
    import_records(with_chains(FIRST, e2="Afsluiting"))
    client = client_as("curator")
    before = client.get(board_path()).json()
    edit = {"version": before["version"], "key": "weg", "steps": [{"type": "delete_concept", "id": "Afsluiting"}]}
    assert client.post(f"{board_path()}/edits", edit, format="json").status_code == 200
    concepts = [
        [chain["concept"] for chain in board["articles"][0]["chains"]]
        for board in (before, client.get(board_path()).json())
    ]
    assert concepts == [[None, "Afsluiting"], [None, None]]


def test_a_reprint_that_nobody_annotated_is_not_on_the_board(import_records, client_as):
    import_records(FIRST, {"id": "kopie", "text": FIRST["text"], "cluster": "brug", "duplicate_of": "a1"})
    assert [each["title"] for each in client_as("curator").get(board_path()).json()["articles"]] == [FIRST["title"]]


def test_an_event_comes_in_its_sentence_with_its_arguments(import_records, client_as):
    import_records(THIRD)
    first, second = client_as("reader").get(f"{board_path()}/events", {"documents": number("a3")}).json()["results"]
    assert first["passage"] == {
        "before": "Boze winkeliers ",
        "marked": ["voerden", " dinsdag ", "actie"],
        "after": " 📣.",
    }
    assert first["arguments"] == [{"role": "time", "text": "dinsdag"}]
    assert (second["previous"], second["lemma"]) == ("Boze winkeliers voerden dinsdag actie 📣.", "afsluiten")


def test_an_annotator_sees_only_their_own_concepts_and_documents(import_records, client_as):
    import_records(with_chains(FIRST, e1="Van Noor") | {"annotator": "noor"})
    import_records(*(with_chains(each, e1="Van Bram") | {"annotator": "bram"} for each in (FIRST, SECOND)))
    noor = client_as("annotator", "noor")
    board = noor.get(board_path()).json()
    assert [concept["id"] for concept in board["concepts"]] == ["Van Noor"]
    assert [article["number"] for article in board["articles"]] == [number("a1")]
    assert noor.get(f"{board_path()}/events", {"documents": number("a2")}).json()["results"] == []
    assert noor.get(board_path(), {"annotator": "bram"}).status_code == 403


@pytest.mark.parametrize(("blind", "offered"), [(False, ["Aanvaring"]), (True, [])])
def test_waiting_concepts_are_offered_except_in_blind_work(import_records, client_as, blind, offered):
    import_records(with_chains(SECOND, origin="model", e1="Aanvaring"), annotator="noor")
    Annotation.objects.update(blind=blind)
    answer = client_as("annotator", "noor").get(f"{board_path()}/suggestions", {"document": number("a2")}).json()
    assert [each["steps"][0]["concept"] for each in answer["results"]] == offered
