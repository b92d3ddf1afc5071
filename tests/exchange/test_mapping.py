"""Other tools' layers become our scheme, and what does not is counted."""

import json

import pytest

from corpus.errors import UserError
from exchange.layers.proposal import propose
from tests.exchange.files import actions, chains, mapping, read, words, zipped

TEXT = "🎉 De politie sloot de brug af.\nZij vierde het."
# As an ENCORE-like WebAnno project would export it. The emoji counts twice.
TSV = """#FORMAT=WebAnno TSV 3.2
#T_SP=webanno.custom.Filler|
#T_SP=webanno.custom.Event|Importance|Realis|Polarity|identifier|ROLE_webanno.custom.Event:EventAction_webanno.custom.ALink|webanno.custom.Filler|ROLE_webanno.custom.Event:HumanParticipant_webanno.custom.HLink|webanno.custom.Filler
#T_RL=webanno.custom.Coreference|Type|BT_webanno.custom.Filler


#Text=🎉 De politie sloot de brug af.
1-1	0-2	🎉	_	_	_	_	_	_	_	_	_	_	_
1-2	3-5	De	*[1]	MAIN[9]	Pos[9]	Negative[9]	http://kb.example/sluiting[9]	*;*[9]	1-4;1-7	part.nom[9]	1-2[1]	_	_
1-3	6-13	politie	*[1]	MAIN[9]	Pos[9]	Negative[9]	http://kb.example/sluiting[9]	*;*[9]	1-4;1-7	part.nom[9]	1-2[1]	_	_
1-4	14-19	sloot	*	MAIN[9]	Pos[9]	Negative[9]	http://kb.example/sluiting[9]	*;*[9]	1-4;1-7	part.nom[9]	1-2[1]	_	_
1-5	20-22	de	_	MAIN[9]	Pos[9]	Negative[9]	http://kb.example/sluiting[9]	*;*[9]	1-4;1-7	part.nom[9]	1-2[1]	_	_
1-6	23-27	brug	*	MAIN[9]	Pos[9]	Negative[9]	http://kb.example/sluiting[9]	*;*[9]	1-4;1-7	part.nom[9]	1-2[1]	_	_
1-7	28-30	af	*	MAIN[9]	Pos[9]	Negative[9]	http://kb.example/sluiting[9]	*;*[9]	1-4;1-7	part.nom[9]	1-2[1]	_	_
1-8	30-31	.	_	_	_	_	_	_	_	_	_	_	_

#Text=Zij vierde het.
2-1	32-35	Zij	*	bijzaak[8]	Negative[8]	*[8]	*[8]	*[8]	2-2	LOC[8]	2-1	identity	1-2[1_0]
2-2	36-42	vierde	*	bijzaak[8]	Negative[8]	*[8]	*[8]	*[8]	2-2	LOC[8]	2-1	_	_
2-3	43-46	het	_	_	_	_	_	_	_	_	_	_	_
2-4	46-47	.	_	_	_	_	_	_	_	_	_	_	_
"""  # noqa: E501
KNOWLEDGE = """@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
<http://kb.example/storm> rdfs:label "Storm"@nl, "Gale"@en .
<http://kb.example/sluiting> rdfs:label "Sluiting" ; rdfs:subClassOf <http://kb.example/storm> .
<http://kb.example/herstel> rdfs:label "Herstel" .
"""


def project(files, *, users=(("noor", "FINISHED"), ("noor2", "IN_PROGRESS")), state="CURATION_FINISHED"):
    description = {
        "source_documents": [{"name": "brug.txt", "state": state}],
        "annotation_documents": [{"name": "brug.txt", "user": user, "state": state} for user, state in users],
    }
    files = {"exportedproject123.json": json.dumps(description), "source/brug.txt": TEXT + "\n", **files}
    return {"project.zip": zipped({f"download/{name}": content for name, content in files.items()})}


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


def task(shift=0, **changes):
    def region(key, part, kind="labels", value=None, source="label"):
        place = {"start": TEXT.index(part) + shift, "end": TEXT.index(part) + len(part) + shift, "text": part}
        return {"id": key, "type": kind, "from_name": source, "to_name": "artikel", "value": place | {kind: [value]}}

    result = [
        region("e", "De politie sloot de brug af", "choices", "Negative", "realis"),
        region("e", "De politie sloot de brug af", value="Event"),
        *(region(part, part, value="Action") for part in ("sloot", "af")),
        *(region(part, part, value="PART.NOM") for part in ("De politie", "Zij")),
        {"type": "relation", "from_id": "De politie", "to_id": "e", "direction": "left"},
        {"type": "relation", "from_id": "Zij", "to_id": "De politie", "labels": ["coreference"]},
    ]
    annotations = [
        {"completed_by": {"email": "noor@example.org"}, "result": result},
        {"completed_by": 2, "result": [], "was_cancelled": True},
    ]
    data = {"kop": "Brug dicht", "artikel": TEXT}
    return {"a.json": json.dumps([{"id": 1, "annotations": annotations, "predictions": [{}], "data": data} | changes])}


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
