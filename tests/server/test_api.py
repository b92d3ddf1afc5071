import json

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from rest_framework.test import APIClient

from corpus.people import create_token, set_password
from tests.api import API, upload
from tests.editing import Editor, editors, step
from tests.records import assert_holds, bridge


def download(client):
    return [json.loads(line) for line in client.get(f"{API}/export/jsonl").getvalue().splitlines()]


def test_an_upload_comes_back_in_the_export(client_as):
    admin = client_as("admin")
    assert_holds(
        upload(admin, {"nieuws.jsonl": json.dumps(bridge()).encode()}),
        {"state": "done", "error": None, "result": {"documents": 1}},
    )
    assert_holds(download(admin), [bridge()])


def test_a_bad_upload_fails_its_job_with_file_line_and_cause(client_as):
    job = upload(client_as("admin"), {"nieuws.jsonl": b'{"text": "Goed."}\n{"text": 3}\n'})
    assert (job["state"], job["error"]) == ("failed", "nieuws.jsonl, line 2: Expected `str`, got `int` - at `$.text`")


def test_an_upload_of_too_many_files_names_the_limit(client_as):
    files = [SimpleUploadedFile(f"{number}.txt", b"Kort.") for number in range(501)]
    response = client_as("admin").post(f"{API}/imports", {"file": files}, "multipart")
    assert (response.status_code, "limit of 500 files" in response.json()["detail"]) == (413, True)


@pytest.mark.parametrize("path", ["imports", "releases"])
def test_a_body_without_a_length_is_refused_as_that(client_as, path):
    response = client_as("admin").post(f"{API}/{path}", {"name": "v1"}, CONTENT_LENGTH="")
    assert (response.status_code, "Content-Length" in response.json()["detail"]) == (400, True)


def test_an_export_takes_finished_layers_as_the_command_does(client_as, import_records):
    import_records(bridge(layers=["extents", "actions"]), bridge(id="a2", layers=["extents"]))
    response = client_as("admin").get(f"{API}/export/jsonl?finished=extents,actions")
    assert json.loads(response.getvalue())["id"] == "a1"


def test_an_upload_past_the_limit_is_refused_before_it_is_read(client_as):
    response = client_as("admin").post(f"{API}/imports", {}, "multipart", CONTENT_LENGTH=str(3 * 1024**3))
    assert (response.status_code, "2 GB" in response.json()["detail"]) == (413, True)


def test_the_list_pages_through_every_document_once(client_as, import_records):
    import_records(*({"id": f"a{number}", "text": "Kort bericht."} for number in range(5)))
    reader, seen, url = client_as("reader"), [], f"{API}/documents?limit=2"
    while url:
        page = reader.get(url).json()
        seen += [row["id"] for row in page["results"]]
        url = page["next"]
    assert seen == ["a0", "a1", "a2", "a3", "a4"]


def test_looking_at_a_document_makes_no_annotation(client_as, import_records, exported):
    import_records({"id": "kaal", "text": "De brug is dicht."})
    (editor,) = editors(client_as("admin"))
    assert_holds(editor.read(), {"version": 0, "annotator": "curated", "events": [], "suggestions": []})
    assert editor.client.post(f"{editor.href}/suggest").status_code == 202
    assert [record["annotator"] for record in exported()] == [None]


def test_an_annotator_sees_and_exports_only_their_own_work(client_as, import_records):
    import_records(
        bridge(annotator="noor"), bridge(annotator="daan", events=[]), bridge(annotator="curated", events=[])
    )
    (editor,) = editors(noor := client_as("annotator", "noor"))
    assert editor.read()["annotator"] == "noor"
    assert [noor.get(f"{editor.href}?annotator={name}").status_code for name in ("daan", "curated")] == [403, 403]
    assert [record["annotator"] for record in download(noor)] == ["noor"]


def test_an_admin_reads_an_annotators_version_but_cannot_alter_it(client_as, import_records):
    import_records(bridge(annotator="noor"))
    (curated,) = editors(admin := client_as("admin"))
    assert_holds(Editor(admin, f"{curated.href}?annotator=noor").read(), {"annotator": "noor", "editable": False})
    edit = {"version": 1, "key": "k", "steps": [step("delete_event", id="e1")]}
    assert admin.post(f"{curated.href}/edits?annotator=noor", edit).status_code == 403


def test_no_credentials_is_401_and_no_membership_is_404(client_as):
    stranger = APIClient()
    assert stranger.get("/health").status_code == 200
    assert stranger.get(f"{API}/documents").status_code == 401
    assert stranger.get(f"{API}/documents", HTTP_AUTHORIZATION="Token fout").status_code == 401
    for role, status in (("reader", 200), ("outsider", 404)):
        token = create_token(client_as(role).user)
        assert stranger.get(f"{API}/documents", HTTP_AUTHORIZATION=f"Token {token}").status_code == status


def test_a_browser_signs_in_and_must_send_its_csrf_token(client_as):
    set_password(user=client_as("admin").user, password="lang genoeg")
    browser = APIClient(enforce_csrf_checks=True)
    credentials = {"username": "admin", "password": "lang genoeg"}
    assert browser.get("/api/v1/session").json()["user"] is None
    assert browser.post("/api/v1/session", credentials, "json").status_code == 403
    signed_in = browser.post(
        "/api/v1/session", credentials, "json", HTTP_X_CSRFTOKEN=browser.cookies["samenloop_csrf"].value
    )
    assert signed_in.json()["user"] == "admin"
    assert browser.post("/api/v1/projects", {"name": "nieuw"}, "json").status_code == 403


def test_an_expired_session_and_a_closed_account_are_signed_out(client_as):
    user, browser = client_as("reader").user, APIClient()
    token = {"HTTP_AUTHORIZATION": f"Token {create_token(user)}"}
    browser.force_login(user)
    assert browser.get(API).status_code == 200
    Session.objects.update(expire_date=timezone.now())
    assert browser.get(API).status_code == 401

    browser.force_login(user)
    user.is_active = False
    user.save()
    assert (browser.get(API).status_code, browser.get(API, **token).status_code) == (401, 401)


@pytest.mark.parametrize("path", ["/api/v1/nergens", f"{API}/documents/99", f"{API}/export/pdf", "/api/v1/jobs/9"])
def test_what_does_not_exist_is_404_with_a_detail(client_as, path):
    response = client_as("admin").get(path)
    assert (response.status_code, bool(response.json()["detail"])) == (404, True)


def test_openapi_describes_the_main_calls(db):
    schema = APIClient().get("/api/v1/schema").json()
    assert {"imports", "documents", "documents/{document}/edits", "export/{name}"} <= {
        path.removeprefix("/api/v1/projects/{project}/") for path in schema["paths"]
    }
    assert schema["components"]["schemas"]["AddEvent"]["required"] == ["type", "id", "span"]
    assert b"/static/drf_spectacular_sidecar/" in APIClient().get("/api/v1/docs").content
