"""Seeing what an import would do, correcting its mapping, and importing it."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from corpus.errors import UserError
from corpus.models import Project
from corpus.record_json import record_from_json
from tests.api import API, finished, ok, upload
from tests.commands import run_command
from tests.exchange.files import write
from tests.records import bridge

BRAT = {"a.txt": b"De politie sloot de brug af.", "a.ann": b"T1\tFeit 0 27\tDe politie sloot de brug af\n"}
RULES = {"rules": [{"layer": "Feit", "to": "event"}]}


def test_a_preview_stores_nothing_and_its_files_can_be_imported_with_a_mapping(client_as, exported):
    admin = client_as("admin")
    job = upload(admin, BRAT, dry_run=True)
    preview = admin.get(f"{API}/imports/{job['id']}").json()
    assert [(each["layer"], each["count"], each["to"]) for each in preview["found"]] == [("Feit", 1, None)]
    assert (preview["documents"], preview["events"], exported()) == (1, 0, [])

    assert finished(admin, admin.post(f"{API}/imports/{job['id']}", {"mapping": RULES}))["state"] == "done"
    assert exported()[0]["events"][0]["span"] == [0, 27]
    assert "no longer kept" in finished(admin, admin.post(f"{API}/imports/{job['id']}", {}))["error"]


def test_a_saved_mapping_holds_for_later_imports(client_as, exported):
    admin = client_as("admin")
    assert admin.put(f"{API}/mapping", RULES).status_code == 200
    upload(admin, BRAT)
    assert len(exported()[0]["events"]) == 1


def test_a_preview_sees_a_document_that_exists_with_another_text(client_as, import_records):
    import_records({"id": "a", "text": "Iets anders."})
    assert (
        "'a' already exists with another text"
        in upload(client_as("admin"), BRAT, dry_run=True)["result"]["problems"][0]
    )


def test_a_preview_refuses_a_cluster_past_its_limit(client_as):
    table = "tekst;cluster\n" + "".join(f"Bericht {number}.;brug\n" for number in range(501))
    (problem,) = upload(client_as("admin"), {"a.csv": table.encode()}, dry_run=True)["result"]["problems"]
    assert problem == "a.csv, row 502: cluster 'brug' would pass the limit of 500 documents"


def test_a_mapping_with_an_unknown_meaning_is_refused(client_as):
    fields = {"file": SimpleUploadedFile("a.txt", b"Kort."), "mapping": '{"rules": [{"layer": "Feit", "to": "feit"}]}'}
    response = client_as("admin").post(f"{API}/imports", fields, "multipart")
    assert (response.status_code, "rules[0].to" in response.json()["detail"]) == (400, True)


@pytest.mark.parametrize(
    ("query", "fields", "named"),
    [
        ("", {"anotator": "noor"}, "anotator"),
        ("", {"mapping": SimpleUploadedFile("mapping.json", b"{}")}, "mapping"),
        ("?dry_run=true", {}, "dry_run"),
    ],
)
def test_an_upload_with_a_setting_that_would_be_passed_over_is_refused(admin, query, fields, named):
    response = admin.post(
        f"{API}/imports{query}", {"file": SimpleUploadedFile("a.txt", b"Kort."), **fields}, "multipart"
    )
    assert (response.status_code, f"`{named}`" in response.json()["detail"]) == (400, True)


@pytest.mark.parametrize(
    ("call", "body"), [("exports", {"annotator": ["noor"]}), ("releases", {"text": False, "name": "v1", "layers": []})]
)
def test_a_misspelt_option_does_not_hand_out_more_than_was_meant(admin, call, body):
    assert f"unknown field `{next(iter(body))}`" in ok(admin.post(f"{API}/{call}", body), 400)["detail"]


def test_the_command_counts_one_in_the_singular(db, tmp_path):
    (tmp_path / "a.txt").write_text("Kort.")
    assert "Added 1 document, 0 annotations" in run_command("import", tmp_path / "a.txt", "--project", "p").stdout


def test_a_tsv_that_comes_back_finds_its_document_despite_the_lost_spacing(
    import_records, import_file, exported, tmp_path
):
    article = {"id": "a1", "text": "Brug dicht\n\nDe politie sloot de brug af.\n"}
    import_records(article)
    annotated = record_from_json(article | {"annotator": "noor", "events": [{"id": "e1", "span": [12, 39]}]})
    (tmp_path / "terug.zip").write_bytes(write("webanno-tsv", [annotated])[0])
    import_file(tmp_path / "terug.zip")
    assert [(each["text"], each["annotator"]) for each in exported()] == [(article["text"], "noor")]


def test_one_name_is_refused_for_an_archive_with_several_annotators(import_file, tmp_path):
    versions = [record_from_json(bridge(annotator=name)) for name in ("daan", "noor")]
    (tmp_path / "beide.zip").write_bytes(write("brat", versions)[0])
    with pytest.raises(UserError, match="several annotators"):
        import_file(tmp_path / "beide.zip", annotator="piet")


def test_the_command_shows_saves_and_takes_a_mapping(project, exported, tmp_path):
    files, saved = [tmp_path / name for name in BRAT], tmp_path / "mapping.json"
    for file in files:
        file.write_bytes(BRAT[file.name])
    said = run_command("import", *files, "--project", "nieuw", "--dry-run", "--save-mapping", saved).output
    assert "Feit 1 → not mapped" in " ".join(said.split())
    assert json.loads(saved.read_text())["rules"] == [{"layer": "Feit", "to": None}]
    assert not Project.objects.filter(name="nieuw").exists()

    saved.write_text(saved.read_text().replace('"to":null', '"to":"event"'), "utf-8-sig")  # As Notepad may.
    assert run_command("import", *files, "--project", "nieuws", "--mapping", saved).output.count("Added") == 1
    assert len(exported()[0]["events"]) == 1
