import pytest

from corpus.models import Job
from corpus.proposals import LinkProposal
from corpus.record import Span
from events.models import Annotation
from tests.editing import editors, step
from tests.records import assert_holds, bridge
from workflow.steps.types import AddEvent, AddMention
from workflow.suggestions import Proposal, rejected_links, replace_suggestions

SAME = LinkProposal("event_coreference", ("e1", "e2"), 0.9)


@pytest.fixture
def editor(client_as, import_records):
    import_records(bridge(events=[*bridge()["events"], {"id": "e2", "span": [37, 50]}, {"id": "e3", "span": [51, 65]}]))
    return editors(client_as("admin"))[0]


def propose(*links, annotation=None):
    proposals = map(Proposal.of_link, links)
    annotation = annotation or Annotation.objects.get()
    return replace_suggestions(annotation=annotation, layers=["event_coreference"], proposals=proposals, model="test")


def decide(editor, verdict):
    editor.do(step(f"{verdict}_suggestion", suggestion=editor.read()["suggestions"][0]["id"]))


def test_a_suggestion_is_no_annotation_until_it_is_accepted(editor, exported):
    propose(SAME)
    assert_holds(editor.read()["suggestions"], [{"layer": "event_coreference", "score": 0.9, "events": ["e1", "e2"]}])
    assert exported()[0]["event_chains"] == []
    decide(editor, "accept")
    assert_holds(exported()[0]["event_chains"], [{"events": ["e1", "e2"], "origin": "accepted"}])
    assert editor.read()["suggestions"] == []


def test_what_was_accepted_and_then_changed_counts_as_edited(editor):
    propose(SAME)
    decide(editor, "accept")
    editor.do(step("join", layer="event_coreference", members=["e1", "e3"]))
    assert editor.read()["event_chains"][0]["origin"] == "edited"


def test_a_rejection_is_remembered_until_it_is_undone(editor):
    propose(SAME)
    decide(editor, "reject")
    propose(SAME)
    assert editor.read()["suggestions"] == []
    assert rejected_links(Annotation.objects.get()) == [SAME]
    editor.do(step("undo"))
    assert len(editor.read()["suggestions"]) == 1


def test_a_suggestion_can_still_be_accepted_just_after_the_model_withdrew_it(editor):
    propose(SAME)
    (seen,) = editor.read()["suggestions"]
    propose()
    assert editor.read()["suggestions"] == []
    editor.do(step("accept_suggestion", suggestion=seen["id"]))
    assert editor.read()["event_chains"][0]["events"] == ["e1", "e2"]


@pytest.mark.parametrize(
    "overtaking", [step("delete_event", id="e2"), step("join", layer="event_coreference", members=["e1", "e2"])]
)
def test_a_suggestion_that_an_edit_has_overtaken_is_not_shown(editor, overtaking):
    propose(SAME)
    editor.do(overtaking)
    assert editor.read()["suggestions"] == []


def test_suggestions_for_an_outdated_version_are_dropped(editor):
    read_by_the_model = Annotation.objects.get()
    editor.do(step("update_event", id="e2", span=[40, 50]))
    assert not propose(SAME, annotation=read_by_the_model)
    assert editor.read()["suggestions"] == []


def test_a_burst_of_edits_shares_one_job(editor):
    for realis in ("positive", "negative", None):
        editor.do(step("update_event", id="e1", realis=realis))
    assert editor.client.post(f"{editor.href}/suggest").json() == {"job": Job.objects.get(kind="suggest").pk}
    assert editor.read("/assistance")["refreshing"]


def test_blind_work_gets_no_suggestions(editor):
    propose(SAME)
    (seen,) = editor.read()["suggestions"]
    Annotation.objects.update(blind=True)
    assert editor.read()["suggestions"] == editor.read("/assistance")["suggestions"] == []
    assert "no suggestion" in editor.refusal(step("accept_suggestion", suggestion=seen["id"]))


@pytest.mark.parametrize("order", [1, -1])
def test_a_thing_and_an_event_of_the_same_words_become_one_whichever_is_accepted_first(editor, order):
    span = Span(3, 10)
    proposals = [
        Proposal("extents", (AddEvent("e9", span),), 0.9),
        Proposal("arguments", (AddMention("m9", span, "nonhuman", "nominal"),), 0.9),
    ]
    layers = ["extents", "arguments"]
    replace_suggestions(annotation=Annotation.objects.get(), layers=layers, proposals=proposals, model="test")
    for suggestion in editor.read()["suggestions"][::order]:
        editor.do(step("accept_suggestion", suggestion=suggestion["id"]))
    assert_holds(editor.read()["mentions"][-1], {"id": "m9", "event": "e9", "origin": "accepted"})
