"""Other people's files, which are not part of this repository."""

import json
import re

import pytest

from corpus.errors import UserError
from exchange.jsonl import read_records
from tests.api import upload
from tests.exchange.files import actions, chains, mapping, meaning, read, words
from tests.shared_data import SHARED, needs_shared

pytestmark = needs_shared
FORMATS, INPUTS, CORPORA = SHARED / "formats", SHARED / "inputs", SHARED / "corpora"
EXPECTED = json.loads((INPUTS / "expected.json").read_text()) if SHARED.is_dir() else {}
AS_MENTIONS = mapping({"Span": "mention", "SimpleSpan": "mention", "Annotation": "mention", "NamedEntity": "mention"})
SLOTS = mapping(
    {
        "SimpleLinkHost": "event",
        "SimpleLinkHost/links": "argument",
        "SimpleSlotHost": "event",
        "SimpleSlotHost/links": "argument",
    }
)


@pytest.mark.parametrize("way", ["file", "upload"])
@pytest.mark.parametrize("name", EXPECTED)
def test_an_input_gives_its_expected_result(name, way, import_file, client_as, exported):
    if way == "upload":
        error = upload(client_as("admin"), {name: (INPUTS / name).read_bytes()})["error"]
    else:
        try:
            import_file(INPUTS / name)
            error = None
        except UserError as refusal:
            error = str(refusal)
    if "refused" in EXPECTED[name]:
        assert re.search(EXPECTED[name]["refused"], error, re.IGNORECASE)
        assert exported() == []
        return
    for record, expected in zip(exported(), EXPECTED[name]["documents"], strict=True):
        record["actions"] = [record["text"][slice(*span)] for event in record["events"] for span in event["action"]]
        assert {key: record[key] for key in ("published", *expected)} == {"published": None} | expected


@pytest.mark.parametrize(
    ("path", "text", "mentions"),
    [
        (
            "webanno-tsv3/testCrossSentenceSpanWithFeatureValue.tsv",
            "He loves her .\nShe loves him not .",
            ["He loves her .\nShe loves him not ."],
        ),
        ("webanno-tsv3/testSentenceWithEmoji.tsv", "I like it 😊 .", ["😊"]),
        ("webanno-tsv3/testSentenceWithLineBreak.tsv", "This is\na test .", ["This"]),
        ("webanno-tsv3/testSentenceWithTab.tsv", "This is\ta test .", ["This"]),
        ("webanno-tsv3/testTwoSentencesWithNoSpaceInBetween.tsv", "onetwo", []),
        ("webanno-tsv3/testZeroLengthSpansWithFeatureValues.tsv", "This is a test .", []),
        ("webanno-tsv3/testSubTokenRelation.tsv", "Test", ["T", "t"]),
        ("webanno-tsv3/testStackedChain.tsv", "This is a test .", ["This", "This", "is", "is", "a", "a"]),
        ("uima-cas/testMultiTokenChain.xmi", "This is a test .", ["This is", "a test"]),
        ("conll2012/TC-A.key", None, ["a1 a2", "b1 b2 b3 b4", "c", "d1 d2", "e", "f1 f2 f3"]),
    ],
    ids=lambda value: value.rpartition("/")[2] if "/" in str(value) else "",
)
def test_a_sample_gives_its_text_and_spans(path, text, mentions):
    (record,), _ = read(FORMATS / path, mapping=AS_MENTIONS)
    assert (text or record.text, words(record, record.mentions)) == (record.text, mentions)


def test_every_tsv_sample_can_be_read():
    assert len(read(FORMATS / "webanno-tsv3", mapping=AS_MENTIONS)[0]) == 18


def test_sub_tokens_give_spans_that_start_and_end_inside_words():
    (record,), left = read(
        FORMATS / "webanno-tsv3/testStackedSubMultiTokenSpanWithFeatureValue.tsv", mapping=AS_MENTIONS
    )
    assert {each.span for each in record.mentions} == {
        (0, 13),
        (0, 10),
        (0, 6),
        (3, 17),
        (3, 13),
        (3, 10),
        (7, 10),
        (9, 13),
        (9, 10),
    }
    assert left["empty spans in Span"] == 6


def test_escaped_values_come_out_whole():
    path = FORMATS / "webanno-tsv3/testTokenBoundedSpanWithSpecialSymbolsValue.tsv"
    (record,), _ = read(path, mapping=mapping({"Span": "note", "Span/value": "note"}))
    assert [note.text for note in record.notes] == ["#*'\"`´\t:;{}|[ ]()\\§$%?=&_\n"] * 5


@pytest.mark.parametrize(
    ("path", "arguments"),
    [
        ("webanno-tsv3/sampleSlotAnnotation1.tsv", ["is", "a"]),
        ("webanno-tsv3/testSimpleSameRoleSlotFeature.tsv", ["is", "a"]),
        ("webanno-tsv3/testMultiTokenStackedSlotFeature.tsv", ["is a", "is a"]),
        ("uima-cas/testMultiTokenStackedSlotFeature.xmi", ["is a", "is a"]),
        ("uima-cas/slot-feature.json", ["is", "a"]),
    ],
)
def test_slots_become_arguments(path, arguments):
    (record,), _ = read(FORMATS / path, mapping=SLOTS)
    assert (words(record, record.events), words(record, record.mentions)) == (["This"], arguments)
    assert len(record.events[0].arguments) == 2


def test_cas_offsets_are_converted_once():
    (record,), _ = read(FORMATS / "uima-cas/emoji.json", mapping=AS_MENTIONS)
    assert words(record, record.mentions)[:2] == ["🥳", "This"]


def test_an_xmi_without_its_type_system_is_refused():
    with pytest.raises(UserError, match="needs its type system"):
        read({"a.xmi": (FORMATS / "uima-cas/testMultiTokenChain.xmi").read_bytes()})


def test_one_article_has_the_same_chains_in_three_formats():
    def unspaced(suffix):
        (record,), _ = read(FORMATS / f"gum-news-coref/GUM_news_worship.{suffix}")
        both = chains(record) + chains(record, "event_coreference")
        return sorted(sorted(each.replace(" ", "") for each in chain) for chain in both)

    assert unspaced("tsv") == unspaced("conll") == unspaced("conllu")
    assert len(unspaced("tsv")) == 11


def test_brat_gives_its_events_notes_equivalences_and_fragments():
    (intro, relations, attributes, broken), _ = read(FORMATS / "brat")
    assert (actions(intro), len(intro.events[0].arguments)) == ([["moving"]], 4)
    assert [note.text for note in intro.notes] == ["100000000 USD"]
    assert chains(relations) == [["Joanne Rowling", "Jo Rowling", "J. K. Rowling"]]
    assert "merge" in words(attributes, [each for each in attributes.mentions if each.event])
    assert actions(broken)[1] == ["is", "n"]


def test_frames_in_a_nested_zip_become_events_with_arguments():
    rules = mapping({"SemPred": "action", "SemArg": "mention"})
    (record,), _ = read(FORMATS / "project-export/2021-frame-slots-nested-zip.zip", mapping=rules)
    assert (record.annotator, actions(record), len(record.events[0].arguments)) == ("admin", [["asked"]], 4)


def test_links_to_a_knowledge_base_become_concepts():
    path = FORMATS / "project-export/inception-2019-kb-concept-linking.zip"
    (linked, raw), _ = read(path, mapping=mapping({"NamedEntity": "event"}))
    labels = {concept.id: concept.label for concept in linked.concepts}
    assert (linked.cluster, raw.annotator, labels["http://mbugert.de/pets#dog"]) == ("Pets", None, "Dog")
    assert "http://mbugert.de/pets#lailaps" in {chain.concept for chain in linked.event_chains}


def test_a_project_with_only_curated_annotations_gives_only_that_version():
    (record,), _ = read(FORMATS / "project-export/webanno-3.6.1-curated.zip", mapping=mapping({"Chunk": "mention"}))
    assert (record.annotator, words(record, record.mentions)) == ("curated", ["This"])


def test_an_unpacked_project_finds_its_users_by_the_description():
    records, left = read(FORMATS / "airec-unpacked-export")
    assert [(each.annotator, len(each.events)) for each in records] == [("sm", 9), ("yes", 9)]
    assert left["documents of which the project has no file that can be read"] == 174


def test_a_project_with_only_ser_files_is_refused():
    with pytest.raises(UserError, match="Secondary format"):
        read(FORMATS / "project-export/inception-2024-ser-only.zip")


def test_hieve_gives_the_chains_and_complex_events_of_the_prepared_corpus():
    prepared = {each.id: each for each in read_records(CORPORA / "hieve/dev.jsonl")}
    records, _ = read(CORPORA / "hieve/tsvx/dev")
    assert len(records) == len(prepared)
    for record in records:
        assert (record.text, record.layers) == (prepared[record.id].text, prepared[record.id].layers)
        assert meaning(record) | {"event links": {}} == meaning(prepared[record.id])
    assert any(record.event_links for record in records)


def test_openboek_gives_its_chains_and_its_events():
    (coreference,), _ = read(CORPORA / "openboek/coref/Multatuli_MaxHavelaar.conll")
    (events,), _ = read(CORPORA / "openboek/events/Multatuli_MaxHavelaar.tsv")
    assert max(chains(coreference), key=len)[:2] == ["Ik", "makelaar in koffie"]
    assert (actions(events)[:2], events.events[1].arguments, events.events[1].realis) == (
        [["ben"], ["woon"]],
        ("m1",),
        "positive",
    )
