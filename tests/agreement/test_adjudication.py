from collections import defaultdict

import pytest

from corpus.models import Job
from tests.agreement.versions import CLOSING, CLOSURE, CONCEPTS, HINDERING, demo_versions, meaning, sequel, version
from tests.api import API, ok
from tests.editing import Editor, editors, step
from tests.workers import run_waiting_jobs
from workflow.adjudication import concepts, service
from workflow.adjudication.merging import merge
from workflow.adjudication.reading import find_scope, load_cases
from workflow.adjudication.summaries import stored_summaries, summarise

CALMER = [CLOSING, CLOSURE, HINDERING | {"sentiment": "neutral"}]


class Curator:
    """Adjudicates the project's first cluster."""

    def __init__(self, client):
        self.client = client

    def row(self):
        return ok(self.client.get(f"{API}/adjudication"))["results"][0]

    def call(self, what):
        return self.client.post(f"{API}/adjudication/{what}", {"document": self.row()["document"]})

    def overview(self):
        return ok(self.client.get(f"{API}/adjudication/overview", {"document": self.row()["document"]}))

    def paths(self):
        overview = self.overview()
        articles = [f"{API}/documents/{each['number']}/adjudication" for each in overview["articles"]]
        return articles + ([f"{API}/clusters/{overview['cluster']}/adjudication"] if overview["cluster"] else [])

    def board(self):
        return Editor(self.client, f"{API}/clusters/{self.row()['cluster']}/knowledge-base")

    def answer(self, path, dispute, name):
        choice = next(each["id"] for each in dispute["choices"] if {"name": name, "earlier": False} in each["holders"])
        return ok(self.client.post(path, {"key": dispute["key"], "choice": choice}))["disputes"]

    def open(self):
        ok(self.call("merge"))
        return [each for path in self.paths() for each in ok(self.client.get(path))["disputes"] if each["open"]]

    def follow(self, name):
        """Answers all questions as this annotator would."""
        for path in self.paths():
            ok(self.call("merge"))
            disputes = ok(self.client.get(path))["disputes"]
            while dispute := next((each for each in disputes if each["open"]), None):
                disputes = self.answer(path, dispute, name)


@pytest.fixture
def curator(client_as):
    return Curator(client_as("curator"))


@pytest.fixture
def of(exported):
    return lambda name: [record for record in exported() if record["annotator"] == name]


def concepts_of(records):
    """Each concept as its events, with those of its parent."""
    members, parents = defaultdict(set), {}
    for record in records:
        spans = {event["id"]: tuple(event["span"]) for event in record["events"]}
        for chain in record["event_chains"]:
            members[chain["concept"]] |= {(record["id"], spans[event]) for event in chain["events"]}
        parents |= {concept["id"]: concept["parent"] for concept in record["concepts"]}
    return {(frozenset(events), frozenset(members.get(parents[key], ()))) for key, events in members.items()}


def test_following_one_annotator_gives_their_version_and_alters_nobodys(import_records, curator, of, monkeypatch):
    monkeypatch.setattr(concepts, "_DOCUMENTS_IN_ONE_EDIT", 2)
    name = "model-b"
    import_records(*demo_versions())
    before = of("model-a") + of("model-b")
    assert curator.call("approve").status_code == 409
    curator.follow(name)
    ok(curator.call("approve"))
    assert [meaning(record) for record in of("curated")] == [meaning(record) for record in of(name)]
    assert concepts_of(of("curated")) == concepts_of(of(name))
    assert all(record["approved"] and len(record["layers"]) == 10 for record in of("curated"))
    assert of("model-a") + of("model-b") == before
    assert (curator.row()["state"], curator.open()) == ("approved", [])


def test_what_is_agreed_is_merged_in_advance_with_its_concepts(import_records, curator, of):
    import_records(version("daan"), version("noor", events=CALMER))
    assert curator.row()["state"] == "waiting"
    assert [(each["kind"], each["layer"]) for each in curator.open()] == [("value", "sentiment")]
    (curated,) = of("curated")
    assert [event["sentiment"] for event in curated["events"]] == ["neutral", "neutral", None]
    assert concepts_of([curated]) == concepts_of(of("daan"))
    assert (curated["approved"], curated["layers"], curator.row()["open"]) == (False, [], 1)


def test_a_singly_annotated_cluster_is_approved_in_one_step(import_records, curator, of):
    taxonomy = [CONCEPTS[0], CONCEPTS[1] | {"parent": "dicht"}]
    import_records(version("daan", concepts=taxonomy), sequel("daan"))
    ok(curator.call("approve"))
    assert [meaning(record) for record in of("curated")] == [meaning(record) for record in of("daan")]
    assert concepts_of(of("curated")) == concepts_of(of("daan"))
    assert [record["approved"] for record in of("curated")] == [True, True]
    ok(curator.call("withdraw"), 204)
    assert [record["approved"] for record in of("curated")] == [False, False]


def test_a_version_that_a_curator_made_by_hand_can_be_approved(import_records, curator, of):
    import_records({"id": "a1", "text": "De brug gaat dicht."})
    editors(curator.client)[0].do(step("add_event", id="e1", span=[0, 18]), step("finish_layers", layers=["extents"]))
    ok(curator.call("approve"))
    assert [(each["approved"], each["layers"], len(each["events"])) for each in of("curated")] == [
        (True, ["extents"], 1)
    ]


def test_merging_keeps_what_the_curator_had_made_and_asks_where_that_differs(import_records, curator, of):
    import_records(version("daan"), version("noor"))
    editors(curator.client)[0].do(step("add_event", id="x", span=HINDERING["span"], sentiment="conflict"))
    assert [each["layer"] for each in curator.open()] == ["sentiment"]
    assert [event["sentiment"] for event in of("curated")[0]["events"]] == ["conflict", "neutral", "neutral"]
    curator.follow("daan")
    assert meaning(of("curated")[0]) == meaning(of("daan")[0])


def test_merging_again_does_not_bring_back_what_the_curator_took_out(import_records, curator, of):
    import_records(version("daan"), version("noor"))
    curator.open()
    editors(curator.client)[0].do(step("delete_event", id="e3"))
    ok(curator.call("approve"))
    assert [event["id"] for event in of("curated")[0]["events"]] == ["e1", "e2"]


def test_undoing_an_answer_opens_its_question_again_here_or_in_the_editor(import_records, curator):
    import_records(version("daan"), version("noor", events=CALMER))
    editor = editors(curator.client)[0]
    curator.follow("daan")
    answered = editor.read()["version"]
    for edit, still_open in ((step("undo"), 1), (step("redo"), 0), (step("restore", version=answered - 1), 1)):
        editor.do(edit)
        assert len(curator.open()) == still_open
    editor.do(step("undo"))
    assert ok(curator.call("undo"))["key"] == curator.open()[0]["key"]
    assert editor.read()["events"][2]["sentiment"] is None
    assert curator.call("undo").status_code == 400


def test_concepts_are_settled_across_articles_and_that_can_be_undone(import_records, curator, of):
    import_records(version("daan"), version("noor"), sequel("daan"), sequel("noor", "kort"))
    (dispute,) = curator.open()
    assert (dispute["kind"], dispute["subject"]["value"]) == ("concept", "Korte sluiting")
    assert curator.call("approve").status_code == 409
    curator.follow("daan")
    assert concepts_of(of("curated")) == concepts_of(of("daan"))
    assert ok(curator.call("undo")) == {"document": None, "key": dispute["key"]}
    assert concepts_of(of("curated")) == concepts_of(of("noor"))


@pytest.mark.parametrize("edit", [step("update_event", id="e3", realis="negative"), step("delete_event", id="e3")])
def test_the_curator_is_told_of_a_later_change_and_asked_about_it(import_records, client_as, curator, of, edit):
    import_records(version("daan"))
    ok(curator.call("approve"))
    gold = of("curated")
    editors(client_as("annotator", "daan"))[0].do(edit)
    assert (curator.row()["state"], curator.overview()["articles"][0]["changed_by"]) == ("changed", ["daan"])
    assert curator.open()[0]["changed"]
    assert of("curated") == gold
    curator.follow("daan")
    ok(curator.call("approve"))
    assert meaning(of("curated")[0])["events"] == meaning(of("daan")[0])["events"]
    assert curator.row()["state"] == "approved"


def test_the_curator_is_told_of_a_renamed_concept(import_records, client_as, curator):
    import_records(version("daan"))
    ok(curator.call("approve"))
    edit = {"version": 0, "key": "k", "steps": [step("update_concept", id="dicht", label="Sluiting")]}
    path = f"{API}/clusters/{curator.row()['cluster']}/knowledge-base"
    daan = client_as("annotator", "daan")
    ok(daan.post(f"{path}/edits", edit | {"version": ok(daan.get(f"{path}/history"))["version"]}))
    assert (curator.row()["state"], curator.overview()["concepts_changed_by"]) == ("changed", ["daan"])


def test_a_pass_that_is_done_after_the_merge_is_merged_too(import_records, client_as, curator, of):
    bare = {"layers": ["extents"], "events": [{"id": "e1", "span": CLOSING["span"]}], "mentions": []}
    import_records(version("daan", **bare, entity_chains=[], event_chains=[]))
    ok(curator.call("approve"))
    editors(client_as("annotator", "daan"))[0].do(step("update_event", id="e1", action=CLOSING["action"]))
    assert curator.open() == []
    assert (of("curated")[0]["events"][0]["action"], of("curated")[0]["approved"]) == (CLOSING["action"], False)


def test_an_answer_to_a_question_that_has_gone_is_refused(import_records, client_as, curator):
    import_records(version("daan"), version("noor", events=CALMER))
    (dispute,) = curator.open()
    assert curator.client.post(curator.paths()[0], {"key": dispute["key"], "choice": "both"}).status_code == 400
    editors(client_as("annotator", "noor"))[0].do(step("update_event", id="e3", sentiment="conflict"))
    assert curator.client.post(curator.paths()[0], {"key": dispute["key"], "choice": "keep"}).status_code == 409


def test_a_large_cluster_is_approved_by_a_job(import_records, curator, monkeypatch):
    monkeypatch.setattr(service, "MOST_DOCUMENTS", 0)
    import_records(version("daan"))
    assert ok(curator.call("approve"))["job"]
    assert curator.row()["state"] == "waiting"
    run_waiting_jobs("adjudicate")
    assert curator.row()["state"] == "approved"


def test_an_answer_can_be_undone_after_an_edit_of_another_event(import_records, curator):
    import_records(version("daan"), version("noor", events=CALMER))
    curator.follow("daan")
    (editor,) = editors(curator.client)
    editor.do(step("update_event", id="e2", realis="negative"))
    ok(curator.call("undo"))
    events = editor.read()["events"]
    assert (events[1]["realis"], events[2]["sentiment"]) == ("negative", None)


def unlinking(document, event):
    return step("in_document", document=document, step=step("set_concept", event=event, concept=None))


def test_a_link_that_the_curator_took_out_after_the_last_answer_stays_out(import_records, curator, of):
    import_records(version("daan"), version("noor", events=CALMER))
    curator.follow("daan")
    curator.board().do(unlinking(curator.row()["document"], "e3"))
    ok(curator.call("approve"))
    assert [chain["concept"] for chain in of("curated")[0]["event_chains"]] == ["dicht"]


def test_an_event_that_is_taken_on_second_thoughts_brings_its_concept(import_records, curator, of):
    fewer = version("daan", events=[CLOSING, CLOSURE], event_chains=[{"events": ["e1", "e2"], "concept": "dicht"}])
    import_records(fewer, version("noor"), sequel("daan"), sequel("noor"))
    question = curator.open()[0]
    curator.follow("daan")
    curator.board().do(unlinking(curator.overview()["articles"][1]["number"], "e1"))
    curator.answer(curator.paths()[0], question, "noor")
    curator.follow("noor")
    ok(curator.call("approve"))
    linked = [{chain["concept"] for chain in record["event_chains"]} for record in of("curated")]
    assert linked == [{"dicht", "hinder"}, set()]


def test_adjudicating_does_not_fill_the_queue_that_annotators_wait_for(import_records, curator):
    import_records(version("daan"), sequel("daan"))
    ok(curator.call("approve"))
    assert not Job.objects.filter(kind="suggest").exists()


def test_a_large_cluster_is_merged_by_a_job_and_after_that_on_the_spot(import_records, curator, monkeypatch):
    monkeypatch.setattr(service, "MOST_DOCUMENTS", 0)
    import_records(version("daan"), version("noor"), sequel("daan"), sequel("noor", "kort"))
    assert ok(curator.call("merge"))["job"]
    run_waiting_jobs("adjudicate")
    assert ok(curator.call("merge"))["job"] is None


def test_the_summaries_that_a_merge_leaves_are_those_of_a_fresh_reading(project, import_records, curator):
    import_records(*demo_versions())
    scope = find_scope(project, cluster=curator.row()["cluster"], document=None)
    merge(scope=scope, by=curator.client.user)
    left = stored_summaries(scope)
    assert any(chain.concept for summary in left.values() for chain in summary.digest.chains)
    assert left == summarise(load_cases(scope.documents))
