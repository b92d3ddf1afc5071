import re
from dataclasses import replace

import pytest
from hypothesis import given, settings

from corpus.record import EntityChain, Event, EventChain, Mention, Record, Span
from corpus.validation import validate
from exchange.jsonl import read_records
from tests import strategies
from tests.shared_data import ROOT
from workflow.hints import find_hints
from workflow.hints.wording import RULES
from workflow.steps.apply import apply_step
from workflow.steps.types import AddEvent, DismissHint, UpdateEvent

KINDS = {
    "T": ("time", None),
    "L": ("location", None),
    "P": ("human", "per"),
    "O": ("human", "org"),
    "H": ("human", "nominal"),
}


def annotated(marked, **fields):
    """`{event}`, `*action*` and `[T argument]`, with a letter of KINDS."""
    text, events, mentions, open_events, open_spans = "", [], [], [], []
    for piece in re.split(r"(\[\w |[]{}]|\*.*?\*)", marked):
        if piece == "{":
            open_events.append((len(text), [], []))
        elif piece == "}":
            start, action, arguments = open_events.pop()
            span = Span(start, len(text))
            events.append(Event(f"e{len(events) + 1}", span, tuple(action), arguments=tuple(arguments)))
        elif piece.startswith("["):
            open_spans.append((len(text), piece[1]))
        elif piece == "]":
            start, kind = open_spans.pop()
            mentions.append(Mention(f"m{len(mentions) + 1}", Span(start, len(text)), *KINDS[kind]))
            if open_events:
                open_events[-1][2].append(mentions[-1].id)
        elif piece.startswith("*"):
            open_events[-1][1].append(Span(len(text), len(text) + len(piece) - 2))
            text += piece[1:-1]
        else:
            text += piece
    return Record(text, events=tuple(events), mentions=tuple(mentions), **fields)


def rules(record):
    return [hint.rule for hint in find_hints(record)]


def fixed(record, hint):
    for step in hint.fix:
        record = apply_step(record, step)
    validate(record)
    return record


def marks(record):
    return [(event.span, event.action) for event in record.events], [mention.span for mention in record.mentions]


def with_prominence(record, *values):
    events = (replace(event, prominence=value) for event, value in zip(record.events, values, strict=True))
    return replace(record, events=tuple(events))


def test_an_argument_that_sticks_out_of_a_shortened_event_is_cut_at_its_edge():
    record = annotated("{Het *feest* in [L de stad toen het regende]}.")
    record = apply_step(record, UpdateEvent("e1", span=Span(0, len("Het feest in de stad"))))
    (hint,) = [hint for hint in find_hints(record) if hint.rule == "argument_across_edge"]
    assert fixed(record, hint).mentions[0].span.of(record.text) == "de stad"


@pytest.mark.parametrize(
    ("rule", "wrong", "right"),
    [
        ("closing_punctuation", "{De brug *stortte in*. }", "{De brug *stortte in*}. "),
        ("closing_punctuation", "{De brug *viel!*}", "{De brug *viel*}!"),
        ("across_sentences", "{Het was koud. De brug *viel*. Jammer}.", "Het was koud. {De brug *viel*}. Jammer."),
        ("in_quotation", '"{Ik *sprong* in het water}", zei hij.', None),
        ("in_quotation", "{‘We *zochten* de hele nacht’}, aldus Els.", None),
        ("main_clause_no_event", "{De *brand*} was snel onder controle.", None),
        ("main_clause_no_event", "Hij zegt dat {de fabriek in Brakelo volgende week *sluit*}.", None),
        ("main_clause_no_event", "De stad wil {de oude brug over het kanaal *slopen*}.", None),
        ("main_clause_no_event", "{De dader *vluchtte* te voet naar het station}, liet ze weten.", None),
        ("no_action", "{De politie hield twee mannen aan}.", "{De politie *hield* twee mannen *aan*}."),
        ("no_action", "{Zij *herdacht* {de ramp}}.", "{Zij *herdacht* {de *ramp*}}."),
        ("copula_action", "{Hij *voelt* zich Belg}.", None),
        ("copula_action", "{De brug *is* oud}.", None),
        ("copula_action", "{Het dorp *heeft* geen huisarts}.", None),
        ("modal_action", "{Zij *moest* haar huis *verlaten*}.", "{Zij moest haar huis *verlaten*}."),
        ("modal_action", "{Zij *moest* haar huis verlaten}.", "{Zij moest haar huis *verlaten*}."),
        ("modal_action", "{De dief *werd gearresteerd*}.", "{De dief werd *gearresteerd*}."),
        ("modal_action", "{De dief *is* gisteren gevlucht}.", "{De dief is gisteren *gevlucht*}."),
        ("wish_action", "{De stad *wil* de brug slopen}.", None),
        ("wish_action", "{De stad wil de brug *slopen*}.", None),
        ("reporting_action", "{De agent *zei* dat het regende}.", None),
        ("reporting_action", "{Zij *liet* dat gisteren *weten*}.", None),
        ("time_without_preposition", "{Op [T 3 maart] *viel* hij}.", "{[T Op 3 maart] *viel* hij}."),
        ("place_with_preposition", "{Hij *viel* [L in Gent]}.", "{Hij *viel* in [L Gent]}."),
        ("argument_in_argument", "{[H Minister [P Maes]] *viel*}.", "{[H Minister Maes] *viel*}."),
        ("argument_with_clause", "{[H De man, die dronken was,] *viel*}.", "{[H De man], die dronken was, *viel*}."),
    ],
)
def test_a_broken_guideline_gets_one_hint_whose_fix_mends_it(rule, wrong, right):
    record = annotated(wrong)
    (hint,) = find_hints(record)
    assert hint.rule == rule
    assert set(hint.message) == set(hint.fix_label) == {"nl", "en"}
    assert marks(fixed(record, hint)) == (marks(annotated(right)) if right else ([], []))


@pytest.mark.parametrize(
    "marked",
    [
        "{Justitie *vervolgt* Dennis R.} en {*verhoort* Kringhout B.V.}",
        "{Hij *viel* de ‘oneerlijke’ pers *aan*}.",
        "{De club *‘ontsloeg’* haar trainer}.",
        "{Hij *vluchtte*}, omdat hij erg bang was voor de grote hond van de buren.",
        "Toen het eindelijk donker en stil was in de straat, {*vluchtte* hij}.",
        "{Hij *viel*} en is sindsdien niet meer in staat om zelfstandig te lopen.",
        "De sfeer was de hele avond al grimmig, maar {niemand *vocht*}.",
        "{De fietser *werd onwel*}.",
        "{Hij *won* de race}, zoals zijn vader hoopte.",
        "{[H Tien mensen, waaronder twee kinderen], *vluchtten*}.",
        "{De aannemer *gaat in beroep*}.",
        "{De verdachte *meldde* zich op het bureau}.",
        "{Hij *pakte* hem *op* [T gisteren]}.",
        "{Hij *reed* naar [L Ter Apel]}.",
        "{[H De man die dronken was] *viel*}.",
        "Zeker zestien doden en veel gewonden bij {*botsing*}\n\nHet was mistig.",
        "Brug dicht\n\n{De minister *bevestigde* de sluiting}. Dat was nieuw.",
    ],
)
def test_what_the_guidelines_allow_gets_no_hint(marked):
    assert rules(annotated(marked)) == []


def test_a_reporting_verb_below_the_lead_gets_a_hint():
    record = annotated("Brug dicht\n\nHet is druk.\n\n{De minister *bevestigde* de sluiting}.")
    assert rules(record) == ["reporting_action"]


def test_an_argument_may_lie_outside_its_extent_but_not_in_another_sentence():
    record = annotated("{[P Maes] *viel*} en {*brak* een been}. {Hij *huilde*}.")
    first, second, third = record.events
    assert rules(replace(record, events=(first, replace(second, arguments=("m1",)), third))) == []
    far = replace(record, events=(first, second, replace(third, arguments=("m1",))))
    (hint,) = find_hints(far)
    assert hint.rule == "argument_elsewhere"
    assert fixed(far, hint) == record


def test_a_nominal_fits_any_name_but_a_person_is_no_organisation():
    text = "[P Maes] en [H hij] en [O Novalux] en [P Jan Maes]"
    assert rules(annotated(text, entity_chains=(EntityChain(("m1", "m2", "m4")),))) == []
    record = annotated(text, entity_chains=(EntityChain(("m1", "m2", "m3", "m4")),))
    (hint,) = find_hints(record)
    assert (hint.rule, hint.span.of(record.text)) == ("clashing_entity_types", "Novalux")
    assert "(person) and ‘Novalux’ (organisation)" in hint.message["en"]
    assert fixed(record, hint).entity_chains == (EntityChain(("m1", "m2", "m4")),)


def test_coreferent_events_happen_on_the_same_day():
    text = "{Hij *viel* [T gisteren]}. {Hij *struikelde* [T dinsdag]}. {Hij *viel* [T in 2019]}."
    record = annotated(text, published="2026-03-11", event_chains=(EventChain(("e1", "e2", "e3")),))
    (hint,) = find_hints(record)
    assert (hint.rule, hint.events) == ("clashing_dates", ("e3", "e1"))
    assert fixed(record, hint).event_chains == (EventChain(("e1", "e2")),)


def test_every_mention_of_the_main_event_is_main():
    record = annotated("{Hij *viel*}. {Hij *struikelde*}.", event_chains=(EventChain(("e1", "e2")),))
    for rule, values in (("mixed_prominence", ("main", "background")), ("no_main_event", ("background",) * 2)):
        wrong = with_prominence(record, *values)
        (hint,) = find_hints(wrong)
        assert hint.rule == rule
        assert fixed(wrong, hint) == with_prominence(record, "main", "main")
    assert rules(with_prominence(record, "background", None)) == []


def test_a_hint_tells_apart_two_members_of_a_chain_with_the_same_words():
    record = annotated("{Hij *viel*}. {Hij *viel*}.", event_chains=(EventChain(("e1", "e2")),))
    (hint,) = find_hints(with_prominence(record, "main", "background"))
    assert "‘viel’ (zin 1) hoofdevent en ‘viel’ (zin 2) achtergrond" in hint.message["nl"]


def test_a_dismissed_hint_stays_away_after_other_edits():
    record = annotated("Zij zong. {De brug *is* oud}. {Het dak *is* rood}.")
    first, second = find_hints(record)
    record = apply_step(record, DismissHint(first.id))
    record = apply_step(record, AddEvent("new", Span(0, 8), action=(Span(4, 8),)))
    assert find_hints(record) == [second]


def test_a_corpus_without_extents_is_not_asked_for_main_clauses():
    assert rules(annotated("De politie {*arresteerde*} gisteren twee mannen.", layers=("actions",))) == []


@settings(max_examples=60, deadline=None)
@given(strategies.records())
def test_on_any_record_each_fix_is_a_valid_edit(record):
    hints = find_hints(record)
    assert len({hint.id for hint in hints}) == len(hints)
    for hint in hints:
        assert not hint.fix or fixed(record, hint) != record


def test_data_labelled_by_the_guidelines_raises_no_alarm():
    paths = [*(ROOT / "ml/data/dutch").glob("*.jsonl"), ROOT / "annotation_server/demo/articles.jsonl"]
    # The demo's model-b breaks some rules on purpose.
    records = [record for path in paths for record in read_records(path) if record.annotator != "model-b"]
    assert sum(len(record.events) for record in records) > 1000
    assert [(record.id, rule) for record in records for rule in rules(record)] == []


def test_the_manual_lists_every_rule():
    manual = (ROOT / "docs/hints.md").read_text(encoding="utf-8")
    assert [rule for rule in RULES if f"`{rule}`" not in manual] == []
