"""Each format that is both written and read gives back all that it can hold."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from corpus.record import Event, Mention, Record, Span
from corpus.record_json import record_from_json
from corpus.sentences import split_sentences
from tests.exchange.files import actions, chains, meaning, there_and_back, words
from tests.records import bridge, span_of
from tests.strategies import records

DETAILS = (
    "id title source url published language cluster annotator layers concepts split blind approved duplicate_of extra"
)
seeded = settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))


@st.composite
def on_words(draw):
    """A record none of whose spans has white space at an edge, which only XMI can hold."""
    record = draw(records())
    text = record.text
    solid = [place for place, character in enumerate(text) if not character.isspace()]

    def trimmed(span):
        inside = [place for place in solid if span.start <= place < span.end]
        return Span(inside[0], inside[-1] + 1) if inside else None

    def moved(item):
        return replace(item, span=item.span and (trimmed(item.span) or Span(solid[0], solid[0] + 1)))

    return replace(
        record,
        sentences=tuple(split_sentences(text)),
        events=tuple(
            replace(moved(each), action=tuple(filter(None, map(trimmed, each.action)))) for each in record.events
        ),
        mentions=tuple(map(moved, record.mentions)),
        notes=tuple(map(moved, record.notes)),
    )


def assert_same(back, record):
    assert meaning(back) == meaning(record)
    for name in DETAILS.split():
        assert (getattr(back, name) or None) == (getattr(record, name) or None), name


@seeded
@given(records())
def test_xmi_gives_back_the_text_and_every_span(record):
    (back,), left, _ = there_and_back("xmi", [record])
    assert (back.text, back.sentences, left) == (record.text, record.sentences, {})
    assert_same(back, record)


@seeded
@given(on_words())
def test_brat_gives_back_the_text_and_every_span(record):
    (back,), left, _ = there_and_back("brat", [record])
    assert (back.text, left) == (record.text, {})
    assert_same(back, record)


@seeded
@given(on_words())
def test_webanno_tsv_gives_back_all_but_the_space_between_sentences(record):
    (back,), left, losses = there_and_back("webanno-tsv", [record])
    assert [each.of(back.text) for each in back.sentences] == [each.of(record.text) for each in record.sentences]
    assert (back.text != record.text, left) == ("white space between sentences" in losses, {})
    assert_same(back, record)


def partitions(record, describe):
    """Places count the characters that are not white space, since CoNLL-2012 keeps no spacing."""

    def places(spans):
        solid = [place for place, character in enumerate(record.text) if not character.isspace()]
        return frozenset(number for number, place in enumerate(solid) if any(a <= place < b for a, b in spans))

    items = {("events", each.id): (places(each.anchor), describe(each)) for each in record.events}
    items |= {("mentions", each.id): (places([each.span]), describe(each)) for each in record.mentions}
    layers = {"events": "event_coreference", "mentions": "entity_coreference"}
    return Counter(
        (side, frozenset(items[side, key] for key in chain))
        for side, layer in layers.items()
        for chain in record.partition(layer)
    )


def without_overlap_in_chains(record):
    """Brackets cannot hold crossing mentions of one chain."""

    def apart(chain, items):
        kept = []
        for key in chain.members:
            if not any(items[key].span.overlaps(items[other].span) for other in kept):
                kept.append(key)
        return tuple(kept)

    events, mentions = ({each.id: each for each in items} for items in (record.events, record.mentions))
    return replace(
        record,
        event_chains=tuple(replace(each, events=apart(each, events)) for each in record.event_chains),
        entity_chains=tuple(replace(each, mentions=apart(each, mentions)) for each in record.entity_chains),
    )


@seeded
@given(on_words().map(without_overlap_in_chains))
def test_conll_2012_gives_back_the_words_and_the_chains(record):
    (back,), left, losses = there_and_back("conll2012", [record])
    assert ("".join(back.text.split()), back.id, left) == ("".join(record.text.split()), record.id, {})
    if "later fragments of an action" in losses:
        assert (len(back.events), len(back.mentions)) == (len(record.events), len(record.mentions))
    else:
        assert partitions(back, type) == partitions(record, type)


@seeded
@given(on_words().map(without_overlap_in_chains))
def test_corefud_gives_back_the_text_the_chains_and_the_roles(record):
    def describe(item):
        return bool(item.action) if isinstance(item, Event) else (item.role, item.subtype)

    (back,), _, _ = there_and_back("corefud", [record])
    assert (back.text, back.id, back.cluster, back.annotator) == (
        record.text,
        record.id,
        record.cluster,
        record.annotator,
    )
    assert partitions(back, describe) == partitions(record, describe)


@pytest.mark.parametrize("name", ["webanno-tsv", "brat", "conll2012", "corefud"])
@settings(seeded, max_examples=25)
@given(record=records())
def test_a_span_goes_missing_only_with_a_count(name, record):
    (back,), _, losses = there_and_back(name, [record])
    counted = sum(count for what, count in losses.items() if what.startswith(("annotations on", "mentions that cross")))
    assert 0 <= len(record.events) + len(record.mentions) - len(back.events) - len(back.mentions) <= counted


@pytest.mark.parametrize("name", ["webanno-tsv", "xmi", "brat", "conll2012", "corefud"])
def test_an_awkward_document_does_not_block_the_rest(name):
    text = "Een\x0cformfeed, en\u200b \u00ad spatie."
    awkward = Record(text, id="../..\\a b\n#", annotator="../noor", mentions=(Mention("m1", Span(3, 4)),))
    invisible = Record("\u200b", id="onzichtbaar")
    back, _, losses = there_and_back(name, [awkward, invisible, record_from_json(bridge())])
    assert actions(next(each for each in back if each.id == "a1"))[0][0] == "sloot"
    assert losses


@pytest.mark.parametrize("name", ["conll2012-clusters", "corefud-clusters"])
def test_in_a_cluster_the_chains_of_one_concept_are_one_chain(name):
    def article(key, text, action):
        events = [{"id": "e1", "span": span_of(text, action), "action": [span_of(text, action)]}]
        linked = [{"events": ["e1"], "concept": "c1"}]
        return record_from_json({"id": key, "text": text, "cluster": "brug", "events": events, "event_chains": linked})

    (back,), _, _ = there_and_back(
        name, [article("a", "De brug sloot.", "sloot"), article("b", "Na de sluiting.", "sluiting")]
    )
    assert (back.id, chains(back, "event_coreference")) == ("brug", [["sloot", "sluiting"]])


def test_two_annotators_of_one_document_are_two_documents_in_conll():
    versions = [record_from_json(bridge(annotator=name)) for name in ("daan", "noor")]
    back, _, _ = there_and_back("conll2012", versions)
    assert [(each.id, words(each, each.mentions)[0]) for each in back] == [
        ("a1@daan", "De politie"),
        ("a1@noor", "De politie"),
    ]
