"""Filters, losses, and the formats that are only written."""

import csv
import io
import json
import os
from pathlib import Path

import pytest
from openpyxl import load_workbook
from rdflib import SKOS, Graph

from corpus.errors import UserError
from corpus.record import Event, Record, Span
from corpus.record_json import record_from_json
from exchange.writing import write_file
from tests.api import API, finished
from tests.exchange.files import write
from tests.records import bridge, span_of

TEXT = "Een schip ramde de brug. Het regende hard. De politie sloot de brug af. Die sluiting duurt."


def story(**changes):
    def event(key, action, **more):
        return {"id": key, "span": span_of(TEXT, action), "action": [span_of(TEXT, action)], **more}

    record = {
        "id": "a1",
        "text": TEXT,
        "cluster": "brug",
        "annotator": "noor",
        "sentences": [span_of(TEXT, f"{each.strip()}.") for each in TEXT.split(".")[:-1]],
        "layers": ["arguments", "event_coreference", "complex_events"],
        "events": [
            event("e1", "ramde"),
            event("e2", "regende"),
            event("e3", "sloot", arguments=["m1", "m2"]),
            event("e4", "sluiting"),
        ],
        "mentions": [
            {"id": "m1", "span": span_of(TEXT, "De politie"), "role": "human"},
            {"id": "m2", "span": span_of(TEXT, "hard")},
        ],
        "event_chains": [{"events": ["e3", "e4"], "concept": "c2"}],
        "event_links": [{"source": "e4", "target": "e1", "type": "part_whole"}],
        "complex_events": [{"events": ["e1", "e3"], "label": "Aanvaring"}],
        "concepts": [{"id": "c1", "label": 'De "ramp"\n🎉'}, {"id": "c2", "label": "=Sluiting", "parent": "c1"}],
    }
    return record_from_json(record | changes)


def lines(name, *records):
    content, losses = write(name, records)
    return [json.loads(line) for line in content.splitlines()], losses


def test_every_two_events_are_a_labelled_pair():
    pairs, _ = lines("event-pairs", story())
    labels = {
        each["first"]["id"] + each["second"]["id"]: (each["same_complex_event"], each["relation"]) for each in pairs
    }
    assert (len(labels), labels["e1e3"], labels["e3e4"], labels["e1e2"]) == (
        6,
        (True, "has_part"),
        (False, "coreference"),
        (False, "none"),
    )
    second = pairs[1]["second"]
    assert (second["sentence"], second["sentence"][slice(*second["action"][0])]) == (
        "De politie sloot de brug af.",
        "sloot",
    )


def test_an_unfinished_layer_gives_no_labels():
    pairs, losses = lines("event-pairs", story(layers=["complex_events"]), story(layers=[]))
    assert (len(pairs), {each["relation"] for each in pairs}, list(losses.values())) == (6, {None}, [1])


def test_an_events_context_is_the_scope_of_its_complex_event_or_else_the_document():
    (_, alone, in_group, _), losses = lines("event-arguments", story())
    context = in_group["context"]
    assert (alone["context"], context) == (TEXT, "Een schip ramde de brug. De politie sloot de brug af.")
    inside, outside = in_group["arguments"]
    assert [context[slice(*span)] for span in (in_group["action"][0], inside["span"])] == ["sloot", "De politie"]
    assert (outside["text"], outside["span"], list(losses.values())) == ("hard", None, [1])


def test_text_that_starts_like_a_formula_stays_text_in_a_spreadsheet():
    record = story(title="=1+1", source="@Bode\x0c")
    header, *rows = load_workbook(io.BytesIO(write("xlsx", [record])[0])).active.rows
    cells = dict(zip((cell.value for cell in header), rows[2], strict=True))
    assert [(cells[name].value, cells[name].data_type) for name in ("title", "concept_label", "start")] == [
        ("=1+1", "s"),
        ("=Sluiting", "s"),
        (TEXT.index("sloot"), "n"),
    ]
    row = list(csv.DictReader(io.StringIO(write("csv", [record])[0].decode("utf-8-sig"))))[2]
    assert (row["title"], row["source"][:2], row["human"], row["complex_event_label"]) == (
        "'=1+1",
        "'@",
        "De politie",
        "Aanvaring",
    )


def test_the_knowledge_base_is_valid_skos():
    graph = Graph().parse(data=write("skos", [story(cluster="brug <1>"), story(cluster="brug <1>", id="a2")])[0])
    ((part, whole),) = graph.subject_objects(SKOS.broader)
    assert [str(graph.value(each, SKOS.prefLabel)) for each in (part, whole)] == ["=Sluiting", 'De "ramp"\n🎉']


def test_what_a_format_cannot_hold_is_counted():
    _, losses = write("conll2012", [story()])
    assert losses | {"arguments": 2, "event links": 1, "complex events": 1, "concept links": 1, "roles": 1} == losses


@pytest.mark.parametrize("name", ["webanno-tsv", "brat", "csv", "event-pairs", "event-arguments"])
def test_a_document_that_would_take_gigabytes_is_counted_and_the_rest_is_written(name):
    events = tuple(Event(f"e{number}", Span(0, 900_000)) for number in range(900))
    huge = Record("brug " * 180_000, id="reus", layers=("arguments", "complex_events"), events=events)
    content, losses = write(name, [huge, story()])
    assert [count for what, count in losses.items() if "over" in what] == [1]
    assert b"a1" in content


@pytest.fixture
def work(import_records):
    import_records(
        bridge(annotator="noor"),
        bridge(id="a2", cluster="storm", annotator="noor"),
        bridge(id="a3", annotator="daan", layers=["extents"]),
        {"id": "a4", "text": "Kort bericht."},
    )


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("", "a1 a2 a3 a4"),
        ("cluster=brug", "a1 a3"),
        ("annotator=daan&annotator=curated", "a3"),
        ("finished=extents&finished=actions&cluster=brug", "a1"),
    ],
)
def test_an_export_is_filtered_by_cluster_annotator_and_finished_layer(query, ids, work, client_as):
    content = client_as("reader").get(f"{API}/export/jsonl?{query}").getvalue()
    assert [json.loads(line)["id"] for line in content.splitlines()] == ids.split()


@pytest.mark.parametrize(
    ("query", "status"), [("cluster=nergens", 400), ("finished=alles", 400), ("annotator=niemand", 404)]
)
def test_a_filter_that_names_nothing_is_refused(query, status, work, client_as):
    assert client_as("reader").get(f"{API}/export/jsonl?{query}").status_code == status


def test_a_cluster_is_exported_together_whatever_the_order_of_its_documents(work, client_as):
    query = "annotator=noor&annotator=daan&chains=events"
    content = client_as("reader").get(f"{API}/export/conll2012-clusters?{query}").getvalue()
    names = [line.split()[2] for line in content.decode().splitlines() if line.startswith("#begin")]
    assert sorted(names) == ["(brug@daan);", "(brug@noor);", "(storm);"]
    assert content.count(b"\t(") == 3


def test_a_prepared_export_reports_its_losses_and_is_only_its_askers(work, client_as):
    noor = client_as("annotator", "noor")
    done = finished(noor, noor.post(f"{API}/exports", {"format": "corefud"}))
    job, result = done["id"], done["result"]
    assert (result["records"], {each["reason"]: each["count"] for each in result["losses"]}["arguments"]) == (2, 4)
    assert noor.get(f"{API}/exports/{job}").getvalue().count(b"# newdoc") == 2
    assert client_as("annotator", "daan").get(f"{API}/exports/{job}").status_code == 404


def test_standard_output_that_goes_to_a_file_is_added_to_and_not_replaced(capfd):
    os.write(1, b"een\n")
    write_file(Path("/dev/stdout"), [b"twee\n"])
    assert capfd.readouterr().out == "een\ntwee\n"


def test_the_database_is_never_written_over(tmp_path):
    (database := tmp_path / "samenloop.sqlite3").write_bytes(b"werk")
    with pytest.raises(UserError, match="is a database"):
        write_file(database, [b"export"])
    assert database.read_bytes() == b"werk"
