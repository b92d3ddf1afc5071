"""Other tools' layers become our scheme, and what does not is counted."""

import pytest

from corpus.errors import UserError
from exchange.layers.proposal import propose
from tests.exchange.files import actions, chains, mapping, read, words, zipped
from tests.exchange.samples import KNOWLEDGE, TEXT, TSV, project, task


@pytest.mark.parametrize(
    ("feature", "tag", "meaning"),
    [
        ("label", "Part.Ent.PER", "human.per"),
        ("label", "PART_NAM_PER", "human.per"),
        ("label", "part-ent-loc", "human.loc"),
        ("label", "LOC", "location"),
        ("Human Participant", "LOC", "human.loc"),
        ("label", "NH-part.Nam", "nonhuman.named"),
        ("label", "NHpart.nom", "nonhuman.nominal"),
        ("label", "*PART.NOM*", "human.nominal"),
        ("label", "Neg", "realis.negative"),
        ("label", "Negative", "sentiment.negative"),
        ("event_realis", "Negative", "realis.negative"),
        ("label", "BACKGROUND", "prominence.background"),
        ("label", "Geld", None),
    ],
)
def test_the_guidelines_tags_map_by_themselves_in_any_spelling(feature, tag, meaning):
    assert propose("span_tag", "Span", feature, tag, usual=None) == meaning


def test_an_encore_like_file_needs_no_mapping():
    (record,), left = read({"brug.tsv": TSV})
    assert (record.text, actions(record)) == (TEXT, [["sloot", "af"], ["vierde"]])
    assert [(each.prominence, each.realis, each.sentiment) for each in record.events] == [
        ("main", "positive", "negative"),
        (None, "negative", None),
    ]
    assert [(each.role, each.subtype) for each in record.mentions] == [("human", "nominal"), ("human", "loc")]
    assert chains(record) == [["De politie", "Zij"]]
    assert left == {"spans in Filler that are not mapped": 1, "values of Event.Importance that are not mapped": 1}
    assert "realis" in record.layers
    assert "prominence" not in record.layers


def test_a_rule_goes_before_the_proposal():
    rules = {
        "Event/Importance/bijzaak": "prominence.background",
        "Coreference/Type/identity": "whole_part",
        "Event/Realis": None,
    }
    (record,), left = read({"brug.tsv": TSV}, mapping=mapping(rules, finished=("extents",)))
    assert [(each.prominence, each.realis) for each in record.events] == [("main", None), ("background", None)]
    assert [(link.source, link.target, link.type) for link in record.entity_links] == [("m2", "m1", "part_whole")]
    assert (record.layers, left["values of Event.Realis that are not mapped"]) == (("extents",), 2)


def test_a_link_of_an_unknown_type_does_not_merge_chains():
    (record,), left = read({"brug.tsv": TSV.replace("identity", "bridging")})
    assert (record.entity_chains, left["links in Coreference that are not mapped"]) == ((), 1)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("14-19\tsloot", "13-18\tsloot", "line 11: the token 'sloot'"),
        ("1-2[1_0]", "1-8", "line 18: Coreference points at 1-8"),
    ],
)
def test_a_damaged_tsv_names_its_line(old, new, cause):
    with pytest.raises(UserError, match=cause):
        read({"brug.tsv": TSV.replace(old, new)})


def test_a_project_gives_each_annotator_the_curated_version_and_the_concepts():
    files = {
        "annotation/brug.txt/noor8090299544098498525.tsv": TSV,
        "annotation/brug.txt/webanno42export.zip": zipped({"noor2.tsv": TSV}),
        "annotation/brug.txt/INITIAL_CAS.tsv": TSV,
        "annotation_ser/brug.txt/daan.ser": b"\xac\xed",
        "curation/brug.txt/CURATION_USER.tsv": TSV,
        "kb/Storm.ttl": KNOWLEDGE,
    }
    records, left = read(project(files))
    assert [(each.annotator, bool(each.layers), each.approved) for each in records] == [
        ("noor", True, None),
        ("noor2", False, None),
        ("curated", True, True),
    ]
    assert {(each.id, each.text, each.cluster) for each in records} == {("brug", TEXT + "\n", "Storm")}
    assert {each.label: each.parent for each in records[0].concepts} == {
        "Storm": None,
        "Sluiting": "http://kb.example/storm",
        "Herstel": None,
    }
    assert left["versions whose annotations are only there as .ser"] == 1


def test_an_upload_that_cannot_be_read_does_not_keep_its_project_out():
    files = {
        "source/brug.txt": "Café".encode("windows-1252"),
        "annotation/brug.txt/noor.tsv": TSV,
        "source/namen.conll": "Gent B-LOC\n",
    }
    (record,), left = read(project(files))
    assert (record.annotator, left["documents of which the project has no file that can be read"]) == ("noor", 1)


def test_a_project_that_was_unpacked_on_macos_keeps_its_finished_work():
    description = '{"annotation_documents": [{"name": "caf\u00e9.txt", "user": "noor", "state": "FINISHED"}]}'
    (record,), _ = read({"exportedproject.json": description, "annotation/cafe\u0301.txt/noor.tsv": TSV})
    assert (record.id, "actions" in record.layers) == ("café", True)


def test_a_curation_in_progress_is_not_gold():
    (record,), _ = read(project({"curation/brug.txt/CURATION_USER.tsv": TSV}, state="CURATION_IN_PROGRESS"))
    assert (record.annotator, record.approved, record.layers) == ("curated", False, ())


def test_a_project_with_only_serialised_annotations_says_how_to_export_it():
    with pytest.raises(UserError, match=r"Java-serialised.*Secondary format"):
        read(project({"annotation_ser/brug.txt/noor.ser": b"\xac\xed", "annotation/brug.txt/noor.txt": TEXT}))


def test_what_would_be_meaningless_is_mended_or_counted():
    standoff = [
        "T1\tEvent 0 10\tDe politie\nT2\tAction 11 16\tsloot\nT3\tEvent 20 24\tbrug",
        "R1\tAction Arg1:T1 Arg2:T2\nR2\tPart-of Arg1:T1 Arg2:T3\nR3\tPart-of Arg1:T3 Arg2:T1\n",
    ]
    (record,), left = read({"a.txt": "De politie sloot de brug af.", "a.ann": "\n".join(standoff)})
    assert (words(record, record.events), len(record.event_links)) == (["De politie sloot", "brug"], 1)
    assert list(left.values()) == [1, 1]


@pytest.mark.parametrize(("start", "text"), [(7, "Brug.\r\nHij sloot."), (6, "Brug.\nHij sloot.")])
def test_brat_counts_crlf_the_way_that_fits(start, text):
    (record,), _ = read({"a.txt": "Brug.\r\nHij sloot.", "a.ann": f"T1\tPerson {start} {start + 3}\tHij\r\n"})
    assert (record.text, words(record, record.mentions)) == (text, ["Hij"])


def test_brat_offsets_that_fit_no_reading_are_refused():
    with pytest.raises(UserError, match=r"a\.ann, line 1: the offsets of T1 do not give 'Hij'"):
        read({"a.txt": "Brug.\r\nHij sloot.", "a.ann": "T1\tPerson 1 4\tHij\n"})


@pytest.mark.parametrize("shift", [0, 1], ids=["code points", "UTF-16"])
def test_a_label_studio_task_gives_events_arguments_and_chains(shift):
    (record,), left = read(task(shift))
    assert (record.text, record.title, record.annotator) == (TEXT, "Brug dicht", "noor@example.org")
    assert (actions(record), record.events[0].realis, record.events[0].arguments) == (
        [["sloot", "af"]],
        "negative",
        ("m1",),
    )
    assert (chains(record), sum(left.values())) == ([["De politie", "Zij"]], 2)


@pytest.mark.parametrize(
    ("files", "cause"),
    [(task(2), "does not fit the text"), (task(data={"text": "https://example.org/a.txt"}), "address of its text")],
)
def test_a_label_studio_task_whose_spans_cannot_be_checked_is_refused(files, cause):
    with pytest.raises(UserError, match=cause):
        read(files)
