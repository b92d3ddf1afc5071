"""Importing with a preview, exporting with its losses, and releasing."""

import json
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.site import assert_accessible
from tests.exchange.samples import KNOWLEDGE, TSV, project
from tests.exchange.test_releases import article


def choose(page, files):
    payloads = [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    page.locator("input[type=file]").set_input_files(payloads)


def test_a_project_is_previewed_its_mapping_corrected_and_then_imported(page, site):
    page.goto(site.path)
    page.get_by_role("link", name="Import").click()
    choose(page, project({"annotation/brug.txt/noor.tsv": TSV, "kb/Storm.ttl": KNOWLEDGE}))
    expect(page.get_by_label("Event / Importance / MAIN")).to_have_value("prominence.main")
    left_out = page.get_by_role("table", name="What would be left out")
    expect(left_out).to_contain_text("bijzaak")
    assert_accessible(page)

    page.get_by_label("Event / Importance / bijzaak").select_option(label="Background event")
    expect(left_out).not_to_contain_text("bijzaak")
    page.get_by_role("button", name="Save for later imports").click()
    expect(page.locator(".toast")).to_contain_text("Later imports")
    assert (site.get("documents")["results"], site.get("mapping")["rules"][0]["tag"]) == ([], "bijzaak")

    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Added 1 document, 1 annotation")).to_be_visible()
    assert [event["prominence"] for event in site.get("export/jsonl")["events"]] == ["main", "background"]


def test_a_refused_file_says_why_and_is_read_once_its_encoding_is_named(open_page, site):
    page = open_page(locale="nl-BE", color_scheme="dark")
    page.goto(f"{site.path}/import")
    choose(page, {"oud.csv": "titel;tekst\nCafé open;Het café opende.\n".encode("cp1252")})
    expect(page.get_by_role("alert")).to_contain_text("oud.csv, line 2: not valid UTF-8")
    expect(page.get_by_role("button", name="Importeren")).to_be_disabled()
    assert_accessible(page)
    page.get_by_label("Tekencodering").select_option("windows-1252")
    expect(page.get_by_role("cell", name="Café open", exact=True)).to_be_visible()
    page.get_by_role("button", name="Importeren").click()
    page.get_by_role("link", name="Naar de documenten").click()
    expect(page.get_by_role("link", name="Café open")).to_be_visible()


def test_an_export_downloads_and_says_what_it_could_not_hold(page, site):
    site.upload(article("a"), article("b"))
    page.goto(site.path)
    page.get_by_role("link", name="Export").click()
    page.get_by_role("radio", name="CorefUD Chains").check()
    page.get_by_label("Cluster", exact=True).select_option("b")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    assert download.value.path().read_text().startswith("# newdoc id = b\n")
    expect(page.get_by_role("row", name="arguments 2 b")).to_be_visible()
    assert_accessible(page)


def test_a_release_is_made_and_downloaded(page, site):
    site.upload(
        *(article("a", split="dev", annotator=name) for name in ("curated", "daan", "noor")), article("b", layers=[])
    )
    page.goto(site.path)
    page.get_by_role("link", name="Releases").click()
    page.get_by_role("button", name="New release").click()
    page.get_by_label("Leave out the texts").check()
    assert_accessible(page)
    page.get_by_role("button", name="Make release").click()
    release = page.get_by_role("region", name="Release v1")
    expect(release).to_contain_text("Layers not finished: 1")
    expect(release.get_by_role("row", name="daan, noor Actions F1 100")).to_be_visible()
    assert_accessible(page)
    with page.expect_download() as download:
        release.get_by_role("link", name="Download").click()
    with ZipFile(download.value.path()) as archive:
        record = json.loads(archive.read("dev.jsonl"))
    assert (record["id"], "text" in record) == ("a", False)
