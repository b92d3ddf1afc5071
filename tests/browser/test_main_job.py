import json
import re

from playwright.sync_api import expect

from tests.browser.editor_page import EditorPage, Reading
from tests.live import PASSWORD
from tests.shared_data import SHARED, needs_shared

ARTICLE = "euronews-en.153835"
# The first run of the models includes loading the encoder.
MODEL_PATIENCE_MS = 300_000


@needs_shared
def test_real_news_goes_from_upload_through_the_editor_and_the_models_to_the_export(open_page, site, expected_errors):
    expected_errors.append("status of 401")
    page = open_page(None)
    page.goto(site.path)
    page.get_by_label("Username").fill("anna")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Import").first.click()
    page.locator("input[type=file]").set_input_files(SHARED / "corpora/ntrex-nl/articles.jsonl")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Added 123 documents")).to_be_visible()

    editor = EditorPage(page, site.get("documents", title=ARTICLE)["results"][0]["page"])
    text = editor.article.text_content()
    headline = text.splitlines()[0]
    lead = text[len(headline) : text.index(", zei")].strip()
    for extent in (headline, "tsunami in Indonesië", lead):
        editor.drag(extent)
    editor.press("2")
    editor.click("opgelopen")
    editor.click("tsunami")
    editor.click("loopt")
    editor.click("op", within="op tot", holding="Shift")
    editor.press("m", "d", "r", "3")
    for words, key in [("Dodental", "n"), ("Indonesië", "l"), ("Het dodental", "n")]:
        editor.drag(words)
        editor.press(key)
    editor.press("4")
    editor.click("Dodental")
    editor.click("dodental", within="Het dodental", holding="Shift")

    waiting = page.get_by_role("button", name=re.compile(r"^\d+ suggestions?$"))
    editor.press("1")
    expect(waiting).to_be_visible(timeout=MODEL_PATIENCE_MS)
    editor.press("Shift+A", "4", "c")
    waiting.click(timeout=MODEL_PATIENCE_MS)
    expect(editor.suggestion).to_contain_text("One complex event?")
    editor.press("a")
    editor.wait_until_saved()

    records = [json.loads(line) for line in site.client.get(f"{site.api}/export/jsonl").text.splitlines()]
    exported = Reading(next(record for record in records if record["id"] == ARTICLE))
    assert len(records) == 123
    assert exported.extents[:3] == [headline, "tsunami in Indonesië", lead]
    assert exported.actions[:3] == ["loopt op", "tsunami", "opgelopen"]
    assert exported.properties("loopt op") == ["main", "negative", "positive"]
    assert exported.arguments("loopt op") == {"Dodental": ("nonhuman", "nominal"), "Indonesië": ("location", None)}
    assert exported.groups("entity_chains") == [["Dodental", "Het dodental"]]
    assert {event["origin"] for event in exported.record["events"][3:]} == {"accepted"}
    assert [group["origin"] for group in exported.record["complex_events"]] == ["accepted"]
