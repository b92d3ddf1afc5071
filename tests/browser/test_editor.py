import json

from playwright.sync_api import expect

from tests.browser.editor_page import EditorPage, OpenArticle, without_models
from tests.browser.site import Gestures, assert_accessible
from tests.records import bridge, span_of
from tests.shared_data import SHARED, needs_shared

TEXT = "De politie sloot maandag de brug af. Na de aanvaring vluchtte de schipper. Hij meed de politie. Zij vond hem."


def mention(name, words, after=0, **more):
    return {"id": name, "span": span_of(TEXT, words, after), "role": "human", "subtype": "nominal", **more}


def event(name, words, action, **more):
    span = span_of(TEXT, words)
    return {"id": name, "span": span, "action": [span_of(TEXT, action, span.start)], **more}


MENTIONS = [
    mention("m1", "De politie"),
    mention("m2", "de schipper"),
    mention("m3", "Hij"),
    mention("m4", "de politie"),
    mention("m5", "Zij"),
    mention("m6", "hem"),
]
EVENTS = [
    event("e1", "De politie sloot maandag de brug af", "sloot", arguments=["m1"]),
    event("e2", "Na de aanvaring vluchtte de schipper", "vluchtte", arguments=["m2"]),
]
MARKED = {"text": TEXT, "events": EVENTS, "mentions": MENTIONS}


def test_the_page_brings_its_document_along_as_text_and_only_when_signed_in(open_page, site):
    text = "De politie sloot </script><!-- <b>de brug</b> af."
    (row,) = site.upload({"text": text})
    page, asked = open_page(), []
    page.on("request", lambda request: asked.append(request.url.partition("?")[0]))
    editor = EditorPage(page, f"{row['page']}?annotator=curated")
    assert editor.article.text_content() == text
    assert not [url for url in asked if url.endswith((row["href"], "/history", "/session", site.api))]
    assert "politie" not in open_page(None).request.get(row["page"]).text()


def test_a_long_article_is_all_there_and_opens_where_one_stopped(page, site):
    text = "\n\n".join([TEXT] * 70 + ["De brug ging weer open."])
    editor = OpenArticle.uploaded(page, site, MARKED | {"text": text}, "?pass=1")
    assert editor.article.text_content() == text
    editor.article.locator("p").last.scroll_into_view_if_needed()
    editor.click("ging")
    assert editor.saved().extents[-1] == "De brug ging weer open"
    page.reload()
    expect(editor.article.locator("[data-mark=wash]")).to_be_in_viewport()


def test_a_full_event_by_hand_takes_eleven_gestures_and_moves_no_text(page, site):
    editor = OpenArticle.uploaded(page, site, {"text": TEXT}, "?pass=2")
    place = editor.rects("Zij vond hem")
    gestures = Gestures(page)
    editor.drag("Na de aanvaring vluchtte de schipper.")
    editor.click("vluchtte")
    editor.press("m", "d", "r")
    for words, key in [("Na de aanvaring", "t"), ("de schipper", "h"), ("aanvaring", "n")]:
        editor.drag(words)
        editor.press(key)

    assert gestures.count == 11
    saved = editor.saved()
    assert saved.extents == ["Na de aanvaring vluchtte de schipper"]
    assert saved.properties("vluchtte") == ["main", "negative", "positive"]
    assert saved.arguments("vluchtte") == {
        "Na de aanvaring": ("time", None),
        "de schipper": ("human", "nominal"),
        "aanvaring": ("nonhuman", "nominal"),
    }
    assert editor.article.text_content() == TEXT
    assert abs(editor.rects("Zij vond hem")[0]["left"] - place[0]["left"]) < 0.5


def test_edges_move_without_losing_anything_and_an_argument_can_be_an_event(page, site):
    editor = OpenArticle.uploaded(page, site, MARKED)
    editor.drag("de aanvaring")
    editor.press("3")
    editor.click("vluchtte")
    editor.drag("de aanvaring")
    assert_accessible(page)
    editor.press("n")
    editor.drag_edge("start", "Na")
    editor.press("1", "Escape", "ArrowUp")
    editor.drag_edge("end", "politie")
    expect(page.get_by_text("An event's action must lie inside its extent.")).to_be_visible()
    editor.drag_edge("end", "maandag")

    saved = editor.saved()
    assert saved.extents == ["De politie sloot maandag", "Na de aanvaring vluchtte de schipper", "Na de aanvaring"]
    assert saved.arguments("sloot") == {"De politie": ("human", "nominal")}
    assert saved.record["mentions"][-1]["event"] == saved.record["events"][-1]["id"]


def test_an_argument_is_mended_by_selecting_it_again_and_an_edge_spares_the_action(page, site):
    editor = OpenArticle.uploaded(page, site, MARKED | {"entity_chains": [{"mentions": ["m2", "m3"]}]}, "?pass=1")
    page.get_by_role("region", name="All events").get_by_role("button", name="sloot").click()
    editor.click("maandag", holding="Shift")
    editor.press("3")
    editor.drag("schipper")
    editor.press("h")
    saved = editor.saved()
    assert saved.extents[0] == "De politie sloot maandag"
    assert saved.arguments("vluchtte") == {"schipper": ("human", "nominal")}
    assert saved.groups("entity_chains") == [["Hij", "schipper"]]

    editor.press("1", "ArrowUp")
    editor.click("politie", holding="Shift")
    assert editor.saved().extents[0] == "politie sloot maandag"


def test_an_event_joins_a_complex_event_with_all_its_mentions_by_the_key_that_stands_on_the_text(page, site):
    events = [*EVENTS, event("e3", "Hij meed de politie", "meed")]
    record = MARKED | {"events": events, "event_chains": [{"events": ["e2", "e3"]}]}
    editor = OpenArticle.uploaded(page, site, record, "?pass=4")
    editor.press("c")
    editor.click("sloot")
    editor.press(
        editor.article.locator("[data-start]", has_text="meed").locator("[data-label]").get_attribute("data-label")
    )
    assert editor.saved().groups("complex_events") == [["meed", "sloot", "vluchtte"]]


def test_a_mention_joins_a_chain_in_two_gestures_and_chains_merged_by_mistake_come_apart(open_page, site):
    page = open_page(color_scheme="dark")
    chains = [{"mentions": ["m1", "m4"]}, {"mentions": ["m2", "m3"]}]
    editor = OpenArticle.uploaded(page, site, MARKED | {"entity_chains": chains}, "?pass=4")
    gestures = Gestures(page)
    editor.click("Zij")
    page.get_by_role("group", name="1 De politie").get_by_role("button", name="Add").click()
    assert gestures.count == 2
    editor.click("de schipper")
    editor.click("hem", holding="Shift")
    apart = [["De politie", "Zij", "de politie"], ["Hij", "de schipper", "hem"]]
    assert editor.saved().groups("entity_chains") == apart

    editor.button("Merge")
    assert len(editor.saved().groups("entity_chains")) == 1
    for words in apart[1]:
        page.get_by_role("checkbox", name=f"‘{words}’").check()
    assert_accessible(page)
    editor.button("Split off these 3")
    assert editor.saved().groups("entity_chains") == apart
    editor.click("hem")
    editor.press("z")
    assert editor.saved().groups("entity_chains")[1] == ["Hij", "de schipper"]


@needs_shared
def test_selections_are_right_after_emoji_soft_hyphens_and_decomposed_accents(page, site):
    files = [SHARED / "inputs" / f"gelabeld-{name}.jsonl" for name in ("feest", "storm")]
    lines = [line for file in files for line in file.read_bytes().decode("utf-8-sig").split("\n")]
    records = [json.loads(line) for line in lines if line.strip()]
    without_models(site)
    rows = site.upload(*({"id": each["id"], "text": each["text"], "layers": []} for each in records))
    for row, record in zip(rows, records, strict=True):
        editor = OpenArticle(page, site, row, "?pass=2")
        text = editor.article.text_content()
        assert text == site.client.get(row["href"]).json()["text"]
        expected = []
        for labelled in record["events"]:
            extent, *action = (record["text"][start:end] for start, end in [labelled["span"], *labelled["action"]])
            editor.drag(extent)
            editor.click(action[0], within=extent)
            for particle in action[1:]:
                editor.click(particle, within=text[text.index(extent) + extent.rindex(particle) :], holding="Shift")
            expected.append((extent, " ".join(action)))
        saved = editor.saved()
        assert list(zip(saved.extents, saved.actions, strict=True)) == expected


def test_a_modifier_selects_inside_a_compound_and_markup_stays_text(page, site):
    text = "🎉 De <b>brugafsluiting</b> leidde tot cafe\u0301bezoek."
    editor = OpenArticle.uploaded(page, site, {"text": text})
    editor.drag("afsluiting", holding="Alt")
    editor.press("End", *6 * ["Alt+Shift+ArrowLeft"])
    editor.expect_selection("cafe\u0301")
    editor.press("Alt+Shift+ArrowLeft", "Alt+Shift+ArrowRight", "Enter")
    assert editor.saved().extents == ["afsluiting", "cafe\u0301"]
    editor.press("2")
    editor.click("afsluiting")
    assert editor.saved().actions == ["afsluiting", ""]
    assert editor.article.text_content() == text


def test_digits_and_letters_work_on_azerty(page, site):
    editor = OpenArticle.uploaded(page, site, MARKED)
    for key, code in [("é", "Digit2"), ("m", "Semicolon"), ("z", "KeyW")]:
        editor.article.dispatch_event("keydown", {"key": key, "code": code})
    editor.expect_pass("Actions")
    assert editor.saved().properties("sloot") == ["main", "neutral", None]


def test_waiting_suggestions_are_renewed_when_their_article_is_opened(page, site):
    guessed = event("e1", "De politie sloot maandag de brug af", "sloot", origin="model", score=0.8)
    with page.expect_response(lambda response: "/suggest" in response.url) as renewing:
        OpenArticle.uploaded(page, site, {"text": TEXT, "events": [guessed]})
    assert renewing.value.status == 202


def test_suggestions_take_one_key_each_and_editing_one_accepts_it(page, site):
    without_models(site)
    model = {"origin": "model", "score": 0.8}
    guessed = [
        event("e1", "De politie sloot maandag de brug af", "sloot", **model),
        event("e2", "Na de aanvaring vluchtte de schipper", "vluchtte", **model),
        event("e3", "de aanvaring", "aanvaring", **model),
        event("e4", "Hij meed de politie", "meed", **model),
        event("e5", "Zij vond hem", "vond", **model),
    ]
    editor = OpenArticle.uploaded(page, site, {"text": TEXT, "events": guessed})
    expect(editor.suggestion).to_contain_text("De politie sloot")
    assert_accessible(page)
    editor.press("a", "m", "a", "x")
    saved = editor.saved()
    assert saved.actions == ["sloot", "vluchtte"]
    assert [(each["origin"], each["prominence"]) for each in saved.record["events"]] == [
        ("accepted", None),
        ("edited", "main"),
    ]

    editor.press("Shift+A")
    assert editor.saved().actions == ["sloot", "vluchtte", "meed", "vond"]
    editor.press("Control+z")
    assert editor.saved().actions == ["sloot", "vluchtte"]
    expect(page.get_by_role("button", name="2 suggestions")).to_be_visible()


def test_hints_are_fixed_or_dismissed_with_a_key_and_finishing_lists_what_is_left(page, site):
    events = [event("e1", "De politie sloot maandag de brug af.", "sloot"), event("e2", "Zij vond hem.", "vond")]
    editor = OpenArticle.uploaded(page, site, {"text": TEXT, "events": events})
    expect(page.get_by_role("button", name="2 hints")).to_be_visible()
    editor.press("w")
    expect(editor.hint).to_contain_text("closing punctuation")
    assert_accessible(page)
    editor.press("f", "w", "Shift+F", "Control+Enter")
    editor.expect_pass("Actions")
    saved = editor.saved()
    assert saved.extents == ["De politie sloot maandag de brug af", "Zij vond hem."]
    assert len(saved.record["dismissed_hints"]) == 1

    editor.press("m", "Space", "b", "Control+Enter")
    expect(page.get_by_role("dialog").get_by_role("listitem").first).to_have_text("vond sentiment, realis")
    assert_accessible(page)
    editor.press("Enter")
    editor.expect_pass("Arguments")
    assert "realis" in editor.saved().record["layers"]

    editor.press("1")
    editor.click("meed")
    editor.press("2")
    expect(page.get_by_role("region", name="New since this was finished")).to_contain_text("Hij meed de politie")
    editor.click("meed")
    editor.press("Space")
    assert "realis" in editor.saved().record["layers"]


def test_a_note_flags_a_span_and_history_restores_a_version(page, site):
    editor = OpenArticle.uploaded(page, site, bridge(layers=[]), "?span=40-50")
    editor.expect_selection("afsluiting")
    editor.press("q")
    page.keyboard.type("Is dit een event?\n")
    editor.click("sloot")
    editor.press("Delete")
    assert editor.saved().record["events"] == []

    editor.press("v")
    expect(page.get_by_role("row").nth(1)).to_contain_text("Deleted an event: ‘sloot … af’anna")
    assert_accessible(page)
    page.get_by_role("row", name="Wrote a note").get_by_role("button").click()
    saved = editor.saved()
    assert list(saved.arguments("sloot af")) == ["De politie", "maandag"]
    assert [(saved.words(note["span"]), note["text"]) for note in saved.record["notes"]] == [
        ("afsluiting", "Is dit een event?")
    ]


def test_another_persons_version_can_be_read_in_dutch_at_twice_the_size_and_not_changed(open_page, site):
    page = open_page(locale="nl-BE", viewport={"width": 640, "height": 360})
    editor = OpenArticle.uploaded(page, site, bridge(annotator="noor"), "?annotator=noor&event=e1&pass=3")
    expect(page.get_by_text("noor · alleen lezen")).to_be_visible()
    editor.press("Delete", "m")
    expect(editor.panel.get_by_role("heading")).to_have_text("sloot … af")
    assert site.client.get(editor.row["href"], params={"annotator": "noor"}).json()["events"][0]["prominence"] is None
    assert page.evaluate("document.documentElement.scrollWidth") == 640
    assert_accessible(page)
    editor.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Een tijd krijgt zijn voorzetsel mee.")
    assert_accessible(page)
