"""Span suggestions for an annotation in progress, and the annotator who is simulated with them."""

from dataclasses import replace

import pytest

from corpus.errors import UserError
from corpus.record import LAYERS, PROPERTIES, Event, Mention, Record
from corpus.validation import validate
from ml.core.spans.arguments import Argument
from ml.core.spans.guidelines.arguments import Label
from ml.deriving.examples import marked_up
from ml.deriving.openboek_events import read_events
from ml.deriving.starter import dutch_clusters
from ml.gestures import to_set_arguments
from ml.proposing import span_proposals
from ml.simulating import Effort, gestures_by_hand, gestures_with_suggestions, simulate
from tests.ml.habits import reports
from tests.records import span_of
from tests.shared_data import SHARED, needs_shared
from workflow.steps.apply import apply_step
from workflow.steps.types import AddEvent, AddMention, AttachArgument, DeleteMention, UpdateEvent

pytestmark = pytest.mark.encoder

TEXT = "De politie sloot maandag de brug af en onderzocht de aanvaring."
FIRST = span_of(TEXT, "De politie sloot maandag de brug af")
ACTION = (span_of(TEXT, "sloot"), span_of(TEXT, "af"))


def accepted(record, *proposals):
    for proposal in proposals:
        for step in proposal.steps:
            record = apply_step(record, step, origin="accepted")
        validate(record)
    return record


def test_one_suggestion_holds_a_whole_event(starter):
    record = accepted(Record(TEXT), span_proposals(starter, Record(TEXT), LAYERS)[0])
    [event] = record.events
    assert (event.span, event.action, event.realis) == (FIRST, ACTION, "positive")
    assert event.prominence
    assert event.sentiment
    assert [mention.span.of(TEXT) for mention in record.mentions] == ["De politie", "maandag", "de brug"]


@pytest.mark.parametrize("order", [list, reversed])
def test_events_that_share_a_mention_can_be_accepted_in_any_order_without_a_refresh(starter, order):
    record = accepted(Record(TEXT), *order(span_proposals(starter, Record(TEXT), LAYERS)))
    record = accepted(record, *span_proposals(starter, record, LAYERS))
    [police] = (mention.id for mention in record.mentions if mention.span.of(TEXT) == "De politie")
    assert sum(police in event.arguments for event in record.events) == 2
    assert span_proposals(starter, record, LAYERS) == []


def test_an_accepted_argument_is_tied_to_the_event_that_it_turns_out_to_be(starter):
    record = Record(TEXT)
    while proposals := span_proposals(starter, record, LAYERS):
        record = accepted(record, proposals[0])
    assert [mention.span.of(TEXT) for mention in record.mentions if mention.event] == ["de aanvaring"]


def test_a_marked_extent_is_offered_only_what_it_lacks(starter):
    record = Record(TEXT, layers=("extents",), events=(Event("e", FIRST, sentiment="conflict"),))
    [proposal] = span_proposals(starter, record, ["extents", "actions", "sentiment", "realis", "arguments"])
    assert (proposal.steps, proposal.events) == ((UpdateEvent("e", action=ACTION, realis="positive"),), ("e",))


def test_a_marked_action_is_offered_the_arguments_that_it_lacks_and_reuses_mentions(starter):
    mentions = (Mention("who", span_of(TEXT, "De politie"), "human", "org"), Mention("what", span_of(TEXT, "brug")))
    record = Record(TEXT, events=(Event("e", FIRST, ACTION, arguments=("what",)),), mentions=mentions)
    who, when = span_proposals(starter, record, ["arguments"])
    assert (who.steps, who.mentions) == ((AttachArgument("e", "who"),), ("who",))
    assert when.steps[0] == AddMention("t17-24", span_of(TEXT, "maandag"), "time", None, None)


def test_a_doubtful_argument_is_offered_by_itself_once_its_event_is_accepted(starter, monkeypatch):
    odds = {"De politie": 0.9, "maandag": 0.45}
    found = [Argument(span_of(TEXT, words), Label("nonhuman", "nominal"), each) for words, each in odds.items()]
    monkeypatch.setattr(starter.head("arguments"), "find", lambda _, events, least: {events[0].id: found})
    record = accepted(Record(TEXT), span_proposals(starter, Record(TEXT), LAYERS)[0])
    assert [mention.span.of(TEXT) for mention in record.mentions] == ["De politie"]
    [single] = span_proposals(starter, record, ["arguments"])
    assert single.steps[0].span.of(TEXT) == "maandag"


def test_finished_layers_get_no_suggestions(starter):
    assert span_proposals(starter, Record(TEXT, layers=LAYERS), LAYERS) == []


def test_an_event_is_not_offered_where_a_person_marked_its_action_with_another_extent(starter):
    record = Record(TEXT, events=(Event("e", span_of(TEXT, "sloot maandag de brug af"), ACTION),))
    assert FIRST not in [proposal.steps[0].span for proposal in span_proposals(starter, record, ["extents"])]


def test_what_was_rejected_or_deleted_does_not_come_back_in_another_form(starter):
    first, second, _ = span_proposals(starter, Record(TEXT), LAYERS)
    record = apply_step(accepted(Record(TEXT), first), DeleteMention("t17-24"))
    [left] = span_proposals(starter, record, LAYERS, decided=[first.steps, second.steps])
    assert isinstance(left.steps[0], AddEvent)
    assert left.steps[0].span.of(TEXT) == "de aanvaring"


def test_the_simulated_annotator_pays_for_rejecting_and_for_mending(starter):
    gold = replace(
        marked_up("[De douane *hield* twee vrachtwagens *tegen*]=."), layers=("extents", "actions", "realis")
    )
    [event] = gold.events
    others = ((), (replace(event, realis="negative"),), (replace(event, action=event.action[:1]),))
    assert gestures_by_hand(gold) == 4
    assert [gestures_with_suggestions(starter, replace(gold, events=each)).costs for each in ((event,), *others)] == [
        {"accepting": 1},
        {"rejecting": 1},
        {"accepting": 1, "properties": 1},
        {"accepting": 1, "going back": 1, "actions": 1},
    ]


def test_by_hand_one_key_gives_an_event_all_its_usual_properties():
    usual = Event("e", FIRST, prominence="background", sentiment="neutral", realis="positive")
    events = (usual, replace(usual, prominence="main"), replace(usual, prominence="main", sentiment="conflict"))
    assert [gestures_by_hand(Record(TEXT, layers=PROPERTIES, events=(each,))) for each in events] == [2, 3, 4]


def test_an_argument_with_a_wrong_edge_is_dragged_and_not_made_again():
    wanted, short, other = (Mention(words, span_of(TEXT, words)) for words in ("de brug", "brug", "maandag"))
    assert [to_set_arguments([wanted], [each]) for each in (wanted, short, other)] == [0, 2, 4]


def test_a_label_that_the_corpus_leaves_unset_needs_no_mending():
    labels = ((None, None), ("human", None), ("human", "per"), ("time", None))
    present = Mention("m", FIRST, "human", "org")
    assert [to_set_arguments([Mention("m", FIRST, *label)], [present]) for label in labels] == [0, 0, 2, 2]


def test_suggestions_halve_the_gestures_on_held_out_articles(starter):
    articles = dutch_clusters(held_out=True)[::6]
    effort = Effort.of_all([gestures_with_suggestions(starter, each) for each in articles])
    assert effort.at_once < effort.costs.total() < sum(map(gestures_by_hand, articles)) / 2


def test_the_simulated_annotator_needs_fewer_gestures_once_the_heads_know_the_habit(starter):
    speakers = ("De wethouder", "Een getuige", "De politie", "Het parket", "De minister", "De trainer", "De buurman")
    rounds = simulate(starter.reader, reports(*speakers), batch=20, held_out=8)
    assert [(done, by_hand, effort.costs.total()) for done, by_hand, effort in rounds] == [(0, 24, 16), (20, 24, 8)]


def test_no_more_records_can_be_held_out_than_there_are(starter):
    with pytest.raises(UserError, match="5 records cannot be held out: only 4"):
        next(simulate(starter.reader, reports("De wethouder"), batch=1, held_out=5))


def test_an_event_whose_edge_and_action_are_both_wrong_is_marked_anew_where_that_is_less_work(starter):
    gold = replace(marked_up("[De douane *hield* twee vrachtwagens]= tegen."), layers=("extents", "actions", "realis"))
    assert gestures_with_suggestions(starter, gold).costs == {"rejecting": 1, "missed events": 1, "accepting": 1}


@needs_shared
def test_openboek_can_be_replayed_with_its_arguments():
    records = list(read_events(SHARED / "corpora/openboek"))
    for record in records:
        validate(record)
    first = records[0]
    subject = next(each for each in first.mentions if each.id in first.events[0].arguments)
    assert (first.events[0].span.of(first.text), subject.span.of(first.text)) == ("nam", "Sherlock Holmes")
    assert subject.role == "human"
