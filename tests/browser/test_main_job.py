import json
import re

from playwright.sync_api import expect

from tests.browser.editor_page import EditorPage, Reading
from tests.live import PASSWORD
from tests.shared_data import SHARED, needs_shared

ARTICLE = "euronews-en.153797"
# The first run of the models includes loading the encoder.
MODEL_PATIENCE_MS = 180_000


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
    lead = text[text.index("Ten minste") : text.index(". De aardbeving")]
    extents = [lead, lead[lead.index("nadat") :], "De aardbeving vond plaats net naast het centrum van Celebes"]
    for extent in extents:
        editor.drag(extent)
    editor.press("2")
    for verb in ("gestorven", "trof", "vond"):
        editor.click(verb)
    editor.click("plaats", holding="Shift")
    editor.press("m", "d", "r", "3")
    for words, within, key in [
        ("De aardbeving", extents[2], "n"),
        ("het centrum van Celebes", None, "l"),
        ("een aardbeving", None, "n"),
    ]:
        editor.drag(words, within)
        editor.press(key)
    editor.press("4")
    editor.click("een aardbeving")
    editor.click("aardbeving", within=extents[2], holding="Shift")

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
    assert exported.extents[:3] == extents
    assert exported.actions[:3] == ["gestorven", "trof", "vond plaats"]
    assert exported.properties("vond plaats") == ["main", "negative", "positive"]
    assert exported.arguments("vond plaats") == {
        "De aardbeving": ("nonhuman", "nominal"),
        "het centrum van Celebes": ("location", None),
    }
    assert exported.groups("entity_chains") == [["De aardbeving", "een aardbeving"]]
    assert {event["origin"] for event in exported.record["events"][3:]} == {"accepted"}
    assert [group["origin"] for group in exported.record["complex_events"]] == ["accepted"]
