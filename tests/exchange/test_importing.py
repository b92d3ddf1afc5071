import json

import pytest

from clusters.models import Cluster, ClusterMember
from coreference.models import Concept
from corpus.errors import UserError
from corpus.limits import MAX_CHARACTERS, MAX_CLUSTER_DOCUMENTS
from corpus.models import Document, Import
from corpus.projects import ensure_project
from events.models import Annotation, Event
from exchange.importing import service
from tests.editing import Editor, step
from tests.records import assert_holds, bridge
from workflow.models import EventTerm, Suggestion

EVENT = {"id": "e1", "span": [0, 35]}
TWO_EVENTS = [EVENT, {"id": "e2", "span": [37, 50]}]


def line(**changes):
    return json.dumps(bridge(id="fout", **changes)).encode()


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b'{"text": "De brug', "not a JSON object"),
        (b"[1, 2]", "must be a JSON object"),
        (b'{"title": "Zonder tekst"}', "missing required field `text`"),
        (b'{"text": " "}', "the text is empty"),
        (b'{"text": "a\\u0000b"}', "NUL"),
        (b'{"text": "a", "eigen": {"diep": "\\u0000"}}', "NUL"),
        (b'{"text": "a\0b"}', "NUL"),
        (b'{"text": "\\ud83c"}', "half of a character"),
        ('{"text": "café"}'.encode("cp1252"), "not valid UTF-8.*--encoding"),
        (line(events=[{"id": "e1", "span": [0, 99]}]), r"event e1 has the span \[0, 99\], outside the text"),
        (line(events=[{"id": "e1", "span": [3, 3]}]), "empty"),
        (line(events=[EVENT | {"action": [[40, 50]]}]), "outside its extent"),
        (line(events=[EVENT | {"arguments": ["m9"]}]), "m9, but there is no such mention"),
        (line(events=[EVENT | {"realis": "misschien"}]), r"misschien.*events\[0\].realis"),
        (line(events=[EVENT, EVENT]), "two events have the id e1"),
        (line(event_chains=[{"events": ["e1", "e7"]}]), "e7, but there is no such event"),
        (line(complex_events=[{"events": ["e1"]}, {"events": ["e1"]}]), "listed twice"),
        (line(concepts=[{"id": "a", "parent": "b"}, {"id": "b", "parent": "a"}]), "cycle"),
        (line(cluster=None, event_chains=[{"events": ["e1"], "concept": "c1"}]), "no cluster"),
        (line(published="02/03/2026"), "YYYY-MM-DD"),
        (line(layers=["Extents"]), "use one of extents, actions"),
        (line(events=[{"id": "e1", "span": [0, 2], "realis": "pos"}]), "use one of positive, negative"),
        (
            line(
                events=TWO_EVENTS,
                event_links=[
                    {"source": "e1", "target": "e2", "type": "part_whole"},
                    {"source": "e2", "target": "e1", "type": "part_whole"},
                ],
            ),
            "cycle",
        ),
        (json.dumps({"id": "a1", "text": "Iets anders."}).encode(), "'a1' already exists with another text"),
        (json.dumps({"text": "a" * (MAX_CHARACTERS + 1)}).encode(), "the limit is 1,000,000"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_bad_line_is_named_and_nothing_of_its_file_is_stored(bad, cause, import_file, tmp_path, monkeypatch):
    monkeypatch.setattr(service, "_RECORDS_AT_ONCE", 1)
    good = bridge(event_chains=[{"events": ["e1"], "concept": "c1"}])
    (path := tmp_path / "nieuws.jsonl").write_bytes(json.dumps(good).encode() + b"\n\n" + bad + b"\n")

    with pytest.raises(UserError, match=f"nieuws.jsonl, line 3: .*{cause}"):
        import_file(path)

    for model in (Document, Annotation, Cluster, ClusterMember, Concept):
        assert not model.with_hidden.exists()
    assert not Event.objects.exists()
    assert not Import.objects.exists()


def test_a_running_import_is_hidden_until_its_last_line(project, import_records, exported, monkeypatch):
    monkeypatch.setattr(service, "_RECORDS_AT_ONCE", 1)
    seen = []
    publish = service.batches.publish
    monkeypatch.setattr(service.batches, "publish", lambda *args, **kw: (seen.append(exported()), publish(*args, **kw)))
    import_records(bridge(id="a1"), bridge(id="a2"))
    assert seen == [[]]
    assert len(exported()) == 2


def test_an_import_that_was_left_half_way_is_cleared_by_the_next(project, import_records, exported):
    left = Import.objects.create(project=project, name="half.jsonl")
    Document.with_hidden.create(project=project, batch=left, key="a1", text="Half.", sentences=(), names=())
    import_records(bridge(id="a1"))
    assert [record["text"] for record in exported()] == [bridge()["text"]]


def test_importing_a_file_twice_adds_nothing(import_records, exported):
    records = [bridge(), {"title": "Zonder id", "text": "De raad keurde de begroting goed."}]
    import_records(*records)
    before = exported()
    report = import_records(*records)
    assert (report.documents, report.annotations) == (0, 0)
    assert [entry.count for entry in report.left_alone] == [2, 1]
    assert exported() == before


def test_the_report_counts_repeated_articles_and_each_stored_document_once(import_records):
    def left_alone(*records):
        return {each.reason: each.count for each in import_records(*records).left_alone}

    assert left_alone({"text": "Kort."}, {"text": "Kort."}) == {"articles that repeat an earlier one": 1}
    versions = bridge(annotator="daan"), bridge(annotator="noor")
    assert left_alone(*versions) == {}
    assert left_alone(*versions) == {"documents that were already there": 1, "annotations that were already there": 2}


def test_a_number_can_name_a_document_or_a_cluster(import_records, exported):
    import_records({"id": 7, "cluster": 0, "text": "Kort."})
    assert [(each["id"], each["cluster"]) for each in exported()] == [("7", "0")]


def test_an_import_does_not_undo_pruning_or_renaming(import_records, exported):
    import_records(bridge(id="a1"), bridge(id="a2"))
    ClusterMember.objects.filter(document__key="a2").delete()
    Document.objects.filter(key="a2").update(pruned=True)
    Cluster.objects.update(name="De brug")
    import_records(bridge(id="a1"), bridge(id="a2"), bridge(id="a3"))
    assert [record["cluster"] for record in exported()] == ["De brug", None, "De brug"]


def test_annotations_go_to_the_named_annotator_else_the_records_else_curated(import_records, exported):
    import_records(bridge(id="a1", annotator="noor"), annotator="daan")
    import_records(bridge(id="a2", annotator="noor"), bridge(id="a3"), {"id": "a4", "text": "Kale tekst."})
    assert [(record["annotator"], record["approved"]) for record in exported()] == [
        ("daan", None),
        ("noor", None),
        ("curated", True),
        (None, None),
    ]


def test_one_name_is_refused_for_a_file_with_several_annotators(import_records):
    with pytest.raises(UserError, match=r"line 2: the file has several annotators \(noor, daan\)"):
        import_records(bridge(annotator="noor"), bridge(annotator="daan"), annotator="sam")


def test_a_cluster_is_refused_past_its_limit(import_records):
    articles = (
        {"id": f"a{number}", "text": "Kort.", "cluster": "groot"} for number in range(MAX_CLUSTER_DOCUMENTS + 1)
    )
    with pytest.raises(UserError, match=r"line 501: .*limit of 500 documents"):
        import_records(*articles)


def test_a_raw_row_gets_its_headline_and_unix_line_ends(import_records, exported):
    import_records({"title": "Brug dicht", "text": "Eerst.\r\nDan."}, {"title": "Kop", "text": "Kop\n\nTekst."})
    assert [record["text"] for record in exported()] == ["Brug dicht\n\nEerst.\nDan.", "Kop\n\nTekst."]


def test_crlf_stays_in_every_row_of_a_file_with_offsets(import_records, exported):
    import_records({"text": "Eerst.\r\nDan."}, bridge())
    assert exported()[0]["text"] == "Eerst.\r\nDan."


def test_a_folder_names_its_text_files_by_their_paths(import_file, exported, tmp_path):
    for name in ("a/1.txt", "b/1.txt", ".verborgen/1.txt", "foto.jpg"):
        (path := tmp_path / "map" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(f"\ufeffKop {name}\r\n\r\nTekst.  \r\n".encode())
    report = import_file(tmp_path / "map")
    assert [(record["id"], record["title"], record["text"]) for record in exported()] == [
        ("a/1", "Kop a/1.txt", "Kop a/1.txt\n\nTekst."),
        ("b/1", "Kop b/1.txt", "Kop b/1.txt\n\nTekst."),
    ]
    assert report.left_alone[0].examples == ["foto.jpg"]


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16"])
def test_another_encoding_is_read_once_it_is_named(encoding, import_file, exported, tmp_path):
    (path := tmp_path / "oud.txt").write_text("Café dicht", encoding=encoding)
    with pytest.raises(UserError, match=r"oud\.txt, line 1: not valid UTF-8"):
        import_file(path)
    import_file(path, encoding=encoding)
    assert exported()[0]["text"] == "Café dicht"


def test_what_a_model_predicted_becomes_suggestions_and_is_not_exported(import_records, exported):
    record = bridge(complex_events=[{"events": ["e1", "e2"], "origin": "model", "score": 0.8}])
    record["events"].append({"id": "e2", "span": [37, 50], "origin": "model", "score": 0.9})
    assert import_records(record).suggestions == 2
    assert import_records(record).suggestions == 0
    assert sorted(Suggestion.objects.values_list("layer", "score")) == [("complex_events", 0.8), ("extents", 0.9)]
    (result,) = exported()
    assert ([event["id"] for event in result["events"]], result["complex_events"]) == (["e1"], [])


def with_predicted_concept(**changes):
    """As `predict --layers concepts` leaves a person's chain."""
    concept = {"id": "c1", "label": "sloot … af", "origin": "model", "score": 0.9}
    events = [*bridge()["events"], {"id": "e2", "span": [37, 50]}]
    return bridge(events=events, event_chains=[{"events": ["e1", "e2"], "concept": "c1"}], concepts=[concept]) | changes


def test_a_predicted_concept_is_exported_only_once_somebody_accepts_it(import_records, exported, client_as):
    assert import_records(with_predicted_concept()).suggestions == 1
    assert_holds(exported(), [{"event_chains": [{"events": ["e1", "e2"], "concept": None}], "concepts": []}])

    admin = client_as("admin")
    href = admin.get("/api/v1/projects/nieuws/documents").json()["results"][0]["href"]
    accept = {"type": "accept_suggestion", "suggestion": Suggestion.objects.get().pk}
    assert admin.post(f"{href}/edits", {"version": 1, "key": "a", "steps": [accept]}).status_code == 200
    assert_holds(exported(), [{"event_chains": [{"concept": "c1"}], "concepts": [{"origin": "accepted"}]}])
    import_records(*exported(), into=(copy := ensure_project("kopie")))
    assert exported(copy) == exported()


def test_a_predicted_concept_that_somebody_renames_is_exported_without_a_link(import_records, exported, admin):
    import_records(with_predicted_concept())
    board = Editor(admin, f"/api/v1/projects/nieuws/clusters/{Cluster.objects.get().pk}/knowledge-base")
    board.do(step("update_concept", id="c1", label="Afsluiting van de brug"))
    assert_holds(exported(), [{"concepts": [{"label": "Afsluiting van de brug", "origin": "edited"}]}])
    board.do(step("undo"))
    assert_holds(exported(), [{"concepts": []}])


def test_predictions_alone_add_no_version_to_an_export(import_records, exported):
    record = with_predicted_concept(layers=[], mentions=[])
    record["events"] = [event | {"origin": "model", "arguments": []} for event in record["events"]]
    import_records(record)
    assert_holds(exported(), [{"annotator": None, "concepts": []}])


def test_predicted_concepts_without_a_cluster_do_not_keep_their_file_out(import_records):
    report = import_records(with_predicted_concept(cluster=None))
    assert [each.reason for each in report.left_alone] == ["predicted concepts of records without a cluster"]


def test_layers_are_not_finished_when_all_their_events_became_suggestions(import_records, exported):
    record = bridge()
    record["events"][0] |= {"realis": "positive", "origin": "model", "score": 0.9}
    import_records(record)
    (result,) = exported()
    assert (result["events"], result["layers"]) == ([], [])


def test_a_failed_import_keeps_the_suggestions_that_were_waiting(import_records, exported, monkeypatch):
    monkeypatch.setattr(service, "_RECORDS_AT_ONCE", 1)
    import_records({"id": "a1", "text": bridge()["text"], "events": [EVENT | {"origin": "model", "score": 0.9}]})
    with pytest.raises(UserError):
        import_records(bridge(), {"text": ""})
    assert Suggestion.objects.count() == 1
    assert exported()[0]["annotator"] is None


def test_a_failed_import_leaves_a_version_that_only_had_suggestions_as_it_was(import_records, monkeypatch):
    monkeypatch.setattr(service, "_RECORDS_AT_ONCE", 1)
    import_records({"id": "a1", "text": bridge()["text"], "events": [EVENT | {"origin": "model", "score": 0.9}]})
    before = list(Annotation.objects.values())
    with pytest.raises(UserError):
        import_records(bridge(approved=True, blind=True, dismissed_hints=["no_main_event"]), {"text": ""})
    assert list(Annotation.objects.values()) == before
    assert not EventTerm.objects.exists()
