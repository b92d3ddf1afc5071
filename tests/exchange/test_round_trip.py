import json
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, given, settings

from corpus.projects import ensure_project
from exchange.jsonl import write_lines
from tests.records import assert_holds, bridge
from tests.shared_data import SHARED, needs_shared
from tests.strategies import records

CORPORA = [
    "hieve/train",
    "hieve/dev",
    "ecbplus/train",
    "ecbplus/dev",
    "meantime-nl/articles",
    "meantime-nl/leads-train",
    "meantime-nl/leads-dev",
    "ntrex-nl/articles",
]


@needs_shared
@pytest.mark.parametrize("name", CORPORA)
def test_a_corpus_comes_back_with_every_given_value(name, import_file, import_records, exported):
    path = SHARED / "corpora" / f"{name}.jsonl"
    import_file(path)
    export = exported()
    assert_holds(export, [json.loads(line) for line in path.read_bytes().splitlines()])

    import_records(*export, into=(again := ensure_project("opnieuw")))
    assert exported(again) == export


@settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(record=records())
def test_any_record_comes_back_as_it_went_in(record, import_records, exported):
    (given_json,) = map(json.loads, write_lines([record]))
    import_records(given_json, into=(project := ensure_project(uuid4().hex)))
    assert_holds(exported(project), [given_json])
    assert exported(project) == [given_json]


def test_a_concept_travels_with_its_ancestors_and_unused_ones_with_the_first_record(import_records, exported):
    concepts = [{"id": "ramp", "label": "Ramp"}, {"id": "sluiting", "parent": "ramp"}, {"id": "los", "label": "Los"}]
    import_records(
        bridge(id="a1"),
        bridge(id="a2", event_chains=[{"events": ["e1"], "concept": "sluiting"}], concepts=concepts),
    )
    assert [[concept["id"] for concept in record["concepts"]] for record in exported()] == [
        ["los"],
        ["ramp", "sluiting"],
    ]


def test_a_concept_that_is_listed_only_later_gets_its_label(import_records, exported):
    chains = [{"events": ["e1"], "concept": "c1"}]
    import_records(
        bridge(id="a1", event_chains=chains),
        bridge(id="a2", event_chains=chains, concepts=[{"id": "c1", "label": "Sluiting"}]),
    )
    assert [record["concepts"][0]["label"] for record in exported()] == ["Sluiting", "Sluiting"]


def test_two_chains_with_one_concept_become_one_chain(import_records, exported):
    record = bridge(event_chains=[{"events": ["e1"], "concept": "c1"}, {"events": ["e2"], "concept": "c1"}])
    record["events"].append({"id": "e2", "span": [37, 50]})
    import_records(record)
    assert_holds(exported()[0]["event_chains"], [{"events": ["e1", "e2"], "concept": "c1"}])


def test_a_complex_event_is_exported_with_the_sentences_of_its_actions(import_records, exported):
    record = bridge(text=bridge()["text"] + " Het is druk.", complex_events=[{"events": ["e1", "e2"]}])
    record["events"].append({"id": "e2", "span": [37, 50], "action": [[40, 50]]})
    import_records(record)
    assert exported()[0]["complex_events"][0]["scope"] == [[0, 36], [37, 66]]
