"""Each span layer by itself, on what a person has marked, and what training makes of it."""

import json
from dataclasses import replace

import pytest
from safetensors.torch import load_file, save_file

from corpus.record import EntityChain, Event, Mention, Record
from corpus.validation import validate
from exchange.jsonl import read_records
from ml.core.heads import TooLittleData
from ml.core.model import STARTER, Model
from ml.core.training import evaluate, improves_on, train
from ml.deriving.examples import marked_up
from tests.ml.habits import reports
from tests.records import span_of
from tests.shared_data import SHARED, needs_shared

pytestmark = pytest.mark.encoder

TEXT = "De woordvoerder van het waterschap legde de maatregel uit."


def predict(model, record, *layers):
    [result] = model.predict([record], layers)
    validate(result)
    return result


def test_a_marked_extent_gets_an_action_even_where_the_guidelines_see_no_event(starter):
    marked = Record(TEXT, events=(Event("mine", span_of(TEXT, TEXT[:-1])),))
    [event] = predict(starter, marked, "actions").events
    assert (event.id, event.span, event.origin) == ("mine", marked.events[0].span, "model")
    assert [part.of(TEXT) for part in event.action] == ["legde", "uit"]


def test_a_text_whose_extents_are_finished_gets_no_new_events(starter):
    assert predict(starter, Record("De politie sloot de brug af.", layers=("extents",)), "actions").events == ()


def test_without_extents_an_event_is_the_hull_of_its_action(starter):
    text = "De politie sloot de brug af."
    assert [event.span.of(text) for event in predict(starter, Record(text), "actions").events] == ["sloot de brug af"]


def test_arguments_are_found_outside_an_event_that_is_only_its_action(starter):
    verb = span_of(TEXT, "legde")
    subject = Mention("mine", span_of(TEXT, "De woordvoerder van het waterschap"), "human")
    marked = Record(TEXT, events=(Event("e", verb, (verb,)),), mentions=(subject,))
    record = predict(starter, marked, "arguments")
    [reused, new] = record.mentions
    assert (reused, new.span.of(TEXT)) == (subject, "de maatregel")
    assert record.events == (replace(marked.events[0], arguments=("mine", new.id)),)


def test_predicting_arguments_afresh_keeps_the_mentions_that_chains_hold(starter):
    verb = span_of(TEXT, "legde")
    mentions = tuple(Mention(word, span_of(TEXT, word)) for word in ("woordvoerder", "waterschap", "uit"))
    event = Event("e", verb, (verb,), arguments=("woordvoerder", "uit"))
    marked = Record(
        TEXT, events=(event,), mentions=mentions, entity_chains=(EntityChain(("woordvoerder", "waterschap")),)
    )
    kept = {mention.id for mention in predict(starter, marked, "arguments").mentions if mention.origin == "manual"}
    assert kept == {"woordvoerder", "waterschap"}


@pytest.mark.parametrize("from_starter", [True, False])
def test_a_trained_head_learns_a_convention_that_the_guidelines_forbid(starter, tmp_path, from_starter):
    learn, dev = reports("De wethouder", "Een getuige", "De politie", "Het parket"), reports("De minister")
    train(starter.reader, ["extents", "actions"], learn, dev, tmp_path, start=starter if from_starter else None)
    raw = Record("De aannemer zegt dat het dak lekt.")
    assert predict(starter, raw, "extents").events == ()
    [event] = predict(Model(starter.reader, tmp_path), raw, "extents", "actions").events
    assert (event.span.of(raw.text), event.action[0].of(raw.text)) == ("De aannemer zegt", "zegt")


def test_nested_extents_get_an_action_each(starter):
    text = "Het was het ziekenhuis waar de dokters tevergeefs haar leven probeerden te redden."
    inner = "tevergeefs haar leven probeerden te redden"
    events = tuple(Event(words, span_of(text, words)) for words in (inner, f"waar de dokters {inner}"))
    found = predict(starter, Record(text, layers=("extents",), events=events), "actions").events
    assert [event.action[0].of(text) for event in found] == ["redden", "probeerden"]


def test_a_habit_with_nouns_is_learnt_where_the_dev_data_shares_it(starter, tmp_path):
    def articles(*owners):
        marked = ("[{} *kocht* [een *huis*]=]=.", "[{} *zag* de botsing]=.", "[{} *kocht* een schuur]=.")
        return [marked_up(sentence.format(owner)) for owner in owners for sentence in marked]

    learn = articles("De bakker", "Een notaris", "De buurman", "Het echtpaar", "De trainer", "Een boer", "De arts")
    train(starter.reader, ["extents"], learn, articles("De slager", "Een lerares"), tmp_path, start=starter)
    raw = Record("De loodgieter kocht een huis. Zijn broer zag de botsing.")
    found = [event.span.of(raw.text) for event in predict(Model(starter.reader, tmp_path), raw, "extents").events]
    assert found == ["De loodgieter kocht een huis", "een huis", "Zijn broer zag de botsing"]


def test_an_action_head_that_only_places_actions_better_inside_their_extents_may_go_live(starter, tmp_path):
    def articles(*things):
        return [marked_up(f"[De gemeente *moet* de {thing} *slopen*]=.") for thing in things]

    learn = articles("toren", "brug", "school", "molen", "kerk", "loods", "muur", "flat", "hal", "schuur")
    dev = articles("fabriek", "kazerne")
    [card] = train(starter.reader, ["actions"], learn, dev, tmp_path, start=starter).cards.values()
    assert improves_on(card, evaluate(starter, dev, ["actions"])["actions"]["score"])


def test_a_model_of_the_first_release_still_predicts_and_can_be_trained_further(starter, tmp_path):
    (old := tmp_path / "old").mkdir()
    for name in ("extents", "grammar"):
        weights = load_file(STARTER / f"{name}.safetensors")
        kept = {key: value for key, value in weights.items() if "habits" not in key and "eventness" not in key}
        save_file(kept, old / f"{name}.safetensors", {"encoder": starter.reader.encoder.name})
    card = json.loads((STARTER / "extents.json").read_text())
    (old / "extents.json").write_text(json.dumps(card | {"settings": {"width": card["settings"]["width"]}}))
    model = Model(starter.reader, old)
    assert len(predict(model, Record("De politie sloot de brug af."), "extents").events) == 1
    learn, dev = reports("De wethouder", "Een getuige", "De politie"), reports("De minister")
    assert train(starter.reader, ["extents"], learn, dev, tmp_path / "new", start=model).cards["extents"].score == 100
    assert (tmp_path / "new" / "grammar.safetensors").is_file()


def test_too_few_events_are_refused_with_the_number_missing(starter, tmp_path):
    with pytest.raises(TooLittleData, match="extents has 4 events to learn from, and needs 6 more"):
        train(starter.reader, ["extents"], reports("De wethouder"), reports("De minister"), tmp_path)


@needs_shared
def test_actions_trained_on_meantime_reach_their_target(starter, tmp_path):
    learn, dev = (list(read_records(SHARED / f"corpora/meantime-nl/leads-{part}.jsonl")) for part in ("train", "dev"))
    train(starter.reader, ["actions"], learn, dev[:10], tmp_path)
    assert evaluate(Model(starter.reader, tmp_path), dev[10:], ["actions"])["actions"]["overlap_f1"] >= 87
