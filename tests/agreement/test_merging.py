"""Adjudication of one document, without a database."""

from dataclasses import replace

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from corpus.record import LAYERS, Record, Reopened
from corpus.record_json import record_from_json
from corpus.validation import InvalidRecord, validate_annotation
from tests import strategies
from tests.agreement.versions import CLOSING, CLOSURE, HINDERING, MENTIONS, TEXT, event, meaning, mention, version
from tests.records import span_of
from workflow.adjudication.article import Article
from workflow.adjudication.concepts import Concepts
from workflow.adjudication.digest import Digest
from workflow.adjudication.lineup import Version
from workflow.steps.apply import apply_step
from workflow.steps.taxonomy import apply_taxonomy_step
from workflow.steps.types import AddEvent, InDocument

quickly = settings(max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))


def merged(*records):
    records = [record_from_json(each) if isinstance(each, dict) else each for each in records]
    article = Article([Version(each) for each in records], Record(records[0].text, id=records[0].id), {})
    article.curated = article.merged()
    return article


def answer(article, choice, dispute=None):
    """`choice` may be an annotator's name."""
    dispute = dispute or next(each for each in article.disputes() if each.open)
    choice = next((each.id for each in dispute.choices if choice in (h.name for h in each.holders)), choice)
    article.curated = article.ruled(dispute.key, choice)
    article.rulings[dispute.key] = choice
    return article.curated


def words(spans):
    return [span.of(TEXT) for span in spans]


@quickly
@given(strategies.records(), st.integers(1, 3))
def test_merging_equal_versions_gives_that_version(record, copies):
    record = replace(record, layers=LAYERS)
    names = ["daan", "lien", "noor"][:copies]
    article = merged(*(replace(record, annotator=name) for name in names))
    taxonomy = {concept.id: concept for concept in record.concepts}
    concepts = Concepts({1: Digest.of(1, article)}, {1: record}, dict.fromkeys(names, taxonomy), {}, {})
    assert article.disputes() == concepts.disputes() == []
    curated_concepts = ()
    for step in concepts.merged():
        if isinstance(step, InDocument):
            article.curated = apply_step(article.curated, step.step)
        else:
            curated_concepts = apply_taxonomy_step(curated_concepts, step)
    result = article.finished()

    def labelled(groups, name):
        return {(frozenset(each.events), getattr(each, name)) for each in groups if getattr(each, name)}

    def unordered(events):
        return [replace(each, arguments=sorted(each.arguments)) for each in events]

    assert (unordered(result.events), result.mentions) == (unordered(record.events), record.mentions)
    assert (meaning(result), result.layers) == (meaning(record), record.layers)
    assert labelled(result.complex_events, "label") == labelled(record.complex_events, "label")
    assert labelled(result.event_chains, "concept") == labelled(record.event_chains, "concept")
    assert set(curated_concepts) == {replace(concept, extra=None) for concept in record.concepts}


@quickly
@given(st.lists(strategies.records(), min_size=2, max_size=3), st.randoms(use_true_random=False))
def test_any_answers_to_any_versions_come_to_an_end_in_a_valid_record(records, chance):
    text = max((record.text for record in records), key=len)
    article = merged(*(replace(each, text=text, annotator=f"p{at}") for at, each in enumerate(records)))
    validate_annotation(article.curated)
    while dispute := next((each for each in article.disputes() if each.open), None):
        before = article.curated
        try:
            validate_annotation(answer(article, chance.choice([each.id for each in dispute.choices] + dispute.others)))
        except InvalidRecord as refusal:
            article.curated, cause = before, str(refusal)
            assert "cycle" in cause
    validate_annotation(article.finished())


def test_an_event_that_one_has_is_one_question_and_brings_what_belongs_to_it():
    fewer = version("noor", events=[CLOSING, CLOSURE], mentions=MENTIONS[:3], entity_chains=[], event_chains=[])
    article = merged(version("daan", event_chains=[]), fewer)
    assert [each.kind for each in article.disputes()] == ["extent"]
    assert meaning(article.curated) == meaning(fewer)
    assert meaning(answer(article, "daan")) == meaning(version("daan", event_chains=[]))
    assert meaning(answer(article, "noor", article.disputes()[0]))["events"] == meaning(fewer)["events"]


def test_until_edges_are_settled_the_curated_version_has_the_words_that_both_have():
    shorter = event("e1", "sloot maandag de brug af", "sloot", arguments=["m1", "m2", "m3"])
    article = merged(version("daan"), version("noor", events=[shorter, CLOSURE, HINDERING]))
    assert words([article.curated.events[0].span, *article.curated.events[0].action]) == ["sloot maandag de brug af"]
    assert len(answer(article, "both").events) == 4
    assert words(answer(article, "both").events[0].action) == ["sloot", "af"]


def test_neither_takes_an_argument_out_and_a_role_is_asked_apart():
    changed = [mention("m1", "politie", "human", "org"), *MENTIONS[1:]]
    article = merged(version("daan"), version("noor", mentions=changed))
    assert [each.kind for each in article.disputes()] == ["mention", "role"]
    assert (article.curated.mentions[0].role, article.curated.mentions[0].subtype) == ("human", None)
    assert answer(article, "neither").events[0].arguments == ("m2", "m3")
    assert article.open_points() == []


def test_a_chain_question_moves_only_the_mentions_that_it_is_about():
    def chained(name, *chains):
        return version(name, entity_chains=[{"mentions": chain} for chain in chains])

    article = merged(chained("daan", ["m1", "m3", "m4"]), chained("noor", ["m2", "m3", "m4"]))
    first, second = article.disputes()
    assert (words(first.subject.words), words(second.subject.words)) == (["De politie"], ["maandag"])
    answer(article, "daan", first)
    assert answer(article, "noor", second).entity_chains[0].mentions == ("m1", "m2", "m3", "m4")
    assert answer(article, "noor", first).entity_chains[0].mentions == ("m2", "m3", "m4")


def test_what_is_absent_from_an_unfinished_layer_is_no_disagreement():
    bare = [{"id": each["id"], "span": each["span"]} for each in (CLOSING, CLOSURE, HINDERING)]
    begun = version("noor", layers=["extents"], events=bare, mentions=[], entity_chains=[], event_chains=[])
    article = merged(version("daan"), begun)
    assert (article.disputes(), meaning(article.curated)) == ([], meaning(version("daan")))


def test_an_event_that_nobody_has_labelled_keeps_its_layers_unfinished():
    extra = event("e4", "het verkeer", prominence=None)
    article = merged(version("daan"), version("noor", layers=["extents"], events=[CLOSING, CLOSURE, HINDERING, extra]))
    answer(article, "noor")
    assert {"actions", "prominence", "arguments"} <= {entry.layer for entry in article.finished().reopened}
    assert "extents" in article.finished().layers


def test_an_event_that_its_only_maker_has_yet_to_link_keeps_those_layers_unfinished():
    added = apply_step(record_from_json(version("noor")), AddEvent("e4", span_of(TEXT, "het verkeer")))
    article = merged(version("daan"), added)
    answer(article, "noor")
    assert set(article.finished().reopened) == set(added.reopened)


def test_an_argument_that_nobody_has_linked_keeps_the_entity_chains_unfinished():
    events = [CLOSING, CLOSURE, HINDERING | {"arguments": ["m4", "m5"]}]
    more = version("noor", layers=LAYERS[:6], events=events, mentions=[*MENTIONS, mention("m5", "Ze")])
    article = merged(version("daan"), more)
    answer(article, "noor")
    assert article.finished().reopened == (Reopened("entity_coreference", "m5"),)
