"""The starter's link heads on the real encoder, with Dutch that they have not been trained on."""

from dataclasses import replace

import pytest

from coreference.scores import compare_groups
from corpus.proposals import ConceptProposal, LinkProposal
from corpus.record import ComplexEvent, Concept, Event, EventChain, Link, Mention, Record
from corpus.validation import validate
from ml.core.links.entities import EntityHead
from ml.core.model import Model
from tests.records import span_of

pytestmark = pytest.mark.encoder

LINK_LAYERS = ["entity_coreference", "event_coreference", "complex_events", "concepts"]


def article(name, published, text, actions, mentions=()):
    """An event's or mention's id is its words."""
    events = tuple(Event(words, span_of(text, words), (span_of(text, words),)) for words in actions)
    phrases = tuple(Mention(words, span_of(text, words)) for words in mentions)
    return Record(text, id=name, published=published, cluster="loods", events=events, mentions=phrases)


FIRE = article(
    "bode",
    "2026-05-12",
    "Grote brand in loods in Oostvaart\n\n"
    "Een felle loodsbrand heeft maandagavond een houthandel in Oostvaart verwoest. "
    "De brandweer bluste tot diep in de nacht en evacueerde twintig omwonenden. Eigenaar Karel Smits raakte gewond. "
    "Hij ligt nog in het ziekenhuis. Smits opende de zaak in 1998.",
    ["brand", "loodsbrand", "verwoest", "bluste", "evacueerde", "gewond", "opende"],
    ["De brandweer", "twintig omwonenden", "Eigenaar Karel Smits", "Hij", "het ziekenhuis"],
)
FOLLOW_UP = article(
    "courant",
    "2026-05-14",
    "Man opgepakt na vuurzee in Oostvaart\n\nDe politie heeft woensdag een man aangehouden voor de brand van maandag "
    "bij houthandel Smits in Oostvaart.",
    ["opgepakt", "vuurzee", "aangehouden", "brand"],
)
CONCEPTS = [Concept(words, words) for words in ("bluste", "evacueerde", "gewond", "opende", "verwoest", "brand")]
LINKED = replace(FIRE, event_chains=tuple(EventChain((concept.id,), concept.id) for concept in CONCEPTS))


def pairs(proposals):
    return {proposal.members for proposal in proposals}


def test_a_pronoun_is_offered_its_antecedent(starter):
    proposals = starter.suggest_links(FIRE, layers=["entity_coreference"])
    assert pairs(proposals) == {("Eigenaar Karel Smits", "Hij")}


def test_one_event_in_other_words_is_offered_as_a_chain_with_a_reason(starter):
    proposals = starter.suggest_links(FOLLOW_UP, layers=["event_coreference"])
    assert pairs(proposals) == {("opgepakt", "aangehouden"), ("vuurzee", "brand")}
    assert all(reason.text in FOLLOW_UP.text for proposal in proposals for reason in proposal.reasons)
    assert all(proposal.reasons for proposal in proposals)


def test_an_accepted_or_rejected_link_is_not_offered_again(starter):
    accepted = replace(FOLLOW_UP, event_chains=(EventChain(("vuurzee", "brand")),))
    rejected = [LinkProposal("event_coreference", ("opgepakt", "aangehouden", "since deleted"), 0.9)]
    assert starter.suggest_links(accepted, layers=["event_coreference"], rejected=rejected) == []


def test_a_part_is_never_joined_to_its_whole(starter):
    record = replace(FOLLOW_UP, event_links=(Link("vuurzee", "brand", "part_whole"),))
    assert pairs(starter.suggest_links(record, layers=["event_coreference"])) == {("opgepakt", "aangehouden")}


def test_events_without_an_action_yet_are_linked_by_their_extents(starter):
    extents = {"kop": "Man opgepakt", "zin": FOLLOW_UP.text[FOLLOW_UP.text.index("De politie") : -1]}
    events = tuple(Event(name, span_of(FOLLOW_UP.text, words)) for name, words in extents.items())
    assert pairs(starter.suggest_links(replace(FOLLOW_UP, events=events), layers=["event_coreference"])) == {
        ("kop", "zin")
    }


def test_a_complex_event_is_offered_whole_and_then_all_that_it_lacks_at_once(starter):
    whole = starter.suggest_links(FIRE, layers=["complex_events"])[0]
    assert {"loodsbrand", "verwoest"} <= set(whole.members)
    assert "opende" not in whole.members
    assert [reason.kind for reason in whole.reasons] == ["context"]
    begun = replace(FIRE, complex_events=(ComplexEvent(("brand", "loodsbrand")),))
    (addition,) = starter.suggest_links(begun, layers=["complex_events"])
    assert addition.members[0] in {"brand", "loodsbrand"}
    assert "verwoest" in addition.members[1:]
    assert not any(
        addition.members[0] in again.members and "verwoest" in again.members
        for again in starter.suggest_links(begun, layers=["complex_events"], rejected=[addition])
    )


def test_a_chain_joins_a_complex_event_whole_and_is_none_by_itself(starter):
    chained = replace(FIRE, event_chains=(EventChain(("brand", "loodsbrand")),))
    whole = starter.suggest_links(chained, layers=["complex_events"])[0]
    assert {"brand", "loodsbrand"} < set(whole.members)
    assert starter.suggest_links(replace(chained, events=FIRE.events[:2]), layers=["complex_events"]) == []


def test_a_chain_is_offered_five_concepts_with_the_right_one_first(starter):
    proposals = starter.suggest_concepts([LINKED, FOLLOW_UP], CONCEPTS)
    own = [proposal for proposal in proposals if (proposal.document, proposal.event) == ("courant", "brand")]
    assert len(own) == 5
    assert own[0].concept == "brand"
    assert "action" in {reason.kind for reason in own[0].reasons}
    rejected = [ConceptProposal("courant", "brand", "brand", own[0].score)]
    again = starter.suggest_concepts([LINKED, FOLLOW_UP], CONCEPTS, rejected=rejected)
    left = [proposal for proposal in again if (proposal.document, proposal.event) == ("courant", "brand")]
    assert [proposal.concept for proposal in left[:4]] == [proposal.concept for proposal in own[1:]]
    assert left[0].score > own[1].score
    assert sum(proposal.score for proposal in own) < 1


def test_a_chain_that_has_refused_every_concept_is_offered_none(starter):
    rejected = [ConceptProposal("courant", "brand", concept.id, 0) for concept in CONCEPTS]
    offered = {
        proposal.event for proposal in starter.suggest_concepts([LINKED, FOLLOW_UP], CONCEPTS, rejected=rejected)
    }
    assert {"brand", "vuurzee"} & offered == {"vuurzee"}


def test_concepts_predicted_for_other_articles_have_other_ids(starter):
    one, other = (
        {each.id for each in next(starter.predict([own], ["concepts"])).concepts} for own in (FIRE, FOLLOW_UP)
    )
    assert one.isdisjoint(other)


def test_an_event_like_no_other_is_surer_to_stand_alone(starter):
    predicted, _ = starter.predict([FIRE, FOLLOW_UP], ["concepts"])
    scores = {chain.events: chain.score for chain in predicted.event_chains}
    assert scores["opende",] > scores["verwoest",]


def test_another_word_for_the_event_is_not_called_the_same_action(starter):
    proposals = starter.suggest_concepts([LINKED, FOLLOW_UP], CONCEPTS)
    best = next(proposal for proposal in proposals if proposal.event == "vuurzee")
    assert (best.concept, [(each.kind, each.text) for each in best.reasons]) == ("brand", [("place", "Oostvaart")])


def test_an_edited_argument_or_action_is_judged_as_if_nothing_had_been_kept(starter):
    def verdicts(record, model=starter):
        head = model.head("event_coreference")
        return head.judge(head.items(model.reader.read(record))).chances.tolist()

    first, *others = FIRE.events
    timed = replace(FIRE, mentions=(Mention("toen", span_of(FIRE.text, "in 1998"), "time"),))
    for edited in (
        replace(timed, events=(replace(first, arguments=("toen",)), *others)),
        replace(FIRE, events=(replace(first, action=(span_of(FIRE.text, "Grote"),)), *others)),
    ):
        assert verdicts(FIRE) != verdicts(edited) == verdicts(edited, Model(starter.reader))


def test_a_concept_without_events_is_found_by_its_label(starter):
    concepts = [Concept("c1", "Opening van de houthandel"), Concept("c2", "Aanhouding van een man in Oostvaart")]
    proposals = starter.suggest_concepts([FOLLOW_UP], [*concepts, Concept("c3")])
    assert next(proposal.concept for proposal in proposals if proposal.event == "aangehouden") == "c2"


def test_the_same_words_years_apart_are_another_event(starter):
    text = "Brand in school in Westerdam\n\nIn een basisschool in Westerdam is vrijdag brand uitgebroken."
    other = article("later", "2029-10-06", text, ["Brand"])
    first, second, third = (
        {event: chain.concept for chain in record.event_chains for event in chain.events}
        for record in starter.predict([FIRE, FOLLOW_UP, other], ["event_coreference", "concepts"])
    )
    assert first["brand"] == second["brand"] != third["Brand"]


@pytest.mark.parametrize("count", [0, 1])
def test_a_document_with_no_events_or_one_gives_a_result(starter, count):
    record = replace(FOLLOW_UP, events=FOLLOW_UP.events[:count])
    (predicted,) = starter.predict([record], LINK_LAYERS)
    validate(predicted)
    assert len(predicted.concepts) == count
    assert starter.suggest_links(record, layers=LINK_LAYERS) == []


def test_a_chain_reaches_across_the_blocks_of_a_long_document(starter, monkeypatch):
    names = ["Karel Smits", "Anna de Wit", "Shell"]
    lines = [f"{name} reageerde die dag niet." for name in names] * 8
    text, mentions = " ".join(lines), []
    for number in range(len(lines)):
        mentions.append(
            Mention(f"m{number}", span_of(text, names[number % 3], mentions[-1].span.end if mentions else 0))
        )
    record = Record(text, mentions=tuple(mentions))
    monkeypatch.setattr(EntityHead, "block_size", 9)
    (predicted,) = starter.predict([record], ["entity_coreference"])
    (expected,) = EntityHead.baseline([record])
    assert compare_groups(expected, predicted, "entity_coreference").conll_f1 == 1
