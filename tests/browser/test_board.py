import json
import random
import re

from playwright.sync_api import expect

from tests.browser.site import Gestures, assert_accessible
from tests.stories import bridge_cluster, with_chains

FIRST, SECOND, THIRD = bridge_cluster()
LINKED = [
    with_chains(FIRST, e1="Aanvaring", e2="Afsluiting"),
    with_chains(SECOND, e1="Botsing", e2="Protest"),
    with_chains(THIRD, e1="Protest", e2="Afsluiting"),
]
EDITS = "**/knowledge-base/edits*"


def open_board(page, site, *records):
    rows = site.upload(*records)
    page.goto(f"{site.path}/clusters/{rows[0]['cluster_number']}/concepts")
    expect(page.get_by_role("heading", level=1)).to_contain_text("brug")


def exported(page, site):
    expect(page.locator("[data-saving=saved]")).to_be_visible()
    return [json.loads(line) for line in site.client.get(f"{site.api}/export/jsonl").text.splitlines()]


def links(page, site):
    """For each concept's label, its events as `DOCUMENT.EVENT`."""
    found = {}
    for record in exported(page, site):
        labels = {concept["id"]: concept["label"] for concept in record.get("concepts", [])}
        for chain in record.get("event_chains", []):
            if chain.get("concept"):
                found.setdefault(labels[chain["concept"]], []).extend(f"{record['id']}.{e}" for e in chain["events"])
    return found


def expect_chain(page, words):
    expect(page.locator("blockquote").first).to_contain_text(words)


def offer(page, label):
    return page.get_by_role("region", name="Which event is this?").get_by_role("button", name=re.compile(f"^{label}"))


def press_offer(page, label):
    page.keyboard.press(offer(page, label).get_attribute("aria-keyshortcuts"))


def pick(page, key, typed):
    page.keyboard.press(key)
    page.keyboard.type(typed)
    page.keyboard.press("Enter")


def test_a_cluster_is_linked_and_finished_by_keyboard_with_one_key_for_each_chain(page, site):
    open_board(page, site, FIRST, SECOND, THIRD)
    expect_chain(page, "ramde")
    expect(page.get_by_role("definition")).to_have_text("maandag")
    gestures = Gestures(page)
    page.keyboard.press("Shift+N")
    expect_chain(page, "De aanvaring")
    expect(page.get_by_role("status").filter(has_text="new concepts")).to_be_visible()
    expect(offer(page, "Een binnenschip")).to_have_attribute("aria-keyshortcuts", "1")
    assert_accessible(page)
    page.keyboard.press("1")
    page.keyboard.press("n")
    press_offer(page, "Winkeliers protesteerden")
    press_offer(page, "De politie sloot")
    expect(page.get_by_role("heading", name="No chain is waiting")).to_be_visible()
    assert gestures.count == 5

    page.keyboard.press("f")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Pass 5 is finished")).to_be_visible()
    assert links(page, site) == {
        "Een binnenschip ramde maandag de Lindebrug": ["a1.e1", "a2.e1"],
        "De politie sloot de brug af": ["a1.e2", "a3.e2"],
        "Winkeliers protesteerden dinsdag": ["a2.e2", "a3.e1"],
    }
    assert [record["layers"] for record in exported(page, site)] == [["concepts"]] * 3


def test_by_mouse_a_suggestion_is_accepted_with_one_click_or_rejected(page, site):
    guessed = with_chains(SECOND, origin="model", e1="Aanvaring", e2="Afsluiting")
    open_board(page, site, LINKED[0], guessed)
    expect(offer(page, "Aanvaring")).to_contain_text("suggested 99%")
    assert_accessible(page)
    gestures = Gestures(page)
    offer(page, "Aanvaring").click()
    expect_chain(page, "protesteerden")
    assert gestures.count == 1

    page.get_by_role("button", name="Reject Afsluiting").click()
    expect(offer(page, "Afsluiting")).not_to_contain_text("suggested")
    page.get_by_role("button", name="Finish pass 5").click()
    expect(page.get_by_role("dialog")).to_contain_text("1 chain has no concept")
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Find or name a concept").click()
    page.get_by_role("combobox").fill("<b>Protest</b>")
    assert_accessible(page)
    page.get_by_role("option", name="New concept").click()

    assert links(page, site) == {"Aanvaring": ["a1.e1", "a2.e1"], "Afsluiting": ["a1.e2"], "<b>Protest</b>": ["a2.e2"]}
    assert [chain["origin"] for chain in exported(page, site)[1]["event_chains"]] == ["accepted", "manual"]


def test_the_taxonomy_is_merged_renamed_nested_and_split_by_keyboard(open_page, site):
    page = open_page(color_scheme="dark")
    open_board(page, site, *LINKED)
    page.keyboard.press("t")
    pick(page, "c", "bots")
    expect(page.get_by_role("list", name="Mentions")).to_contain_text("gebeurde maandag")
    pick(page, "m", "binnenschip")
    pick(page, "r", "De aanvaring")
    page.keyboard.press("ArrowDown")
    pick(page, "p", "aanvaring")
    expect(page.get_by_role("treeitem", level=2)).to_contain_text("Afsluiting")
    page.keyboard.press("Home")
    pick(page, "p", "afsluiting")
    expect(page.get_by_role("alert")).to_contain_text("cannot be part of itself")
    assert_accessible(page)

    page.keyboard.press("End")
    for key in ["Tab"] * 5 + ["Space", "s"]:
        page.keyboard.press(key)
    assert links(page, site) == {
        "De aanvaring": ["a1.e1", "a2.e1"],
        "Afsluiting": ["a1.e2", "a3.e2"],
        "Winkeliers protesteerden dinsdag": ["a2.e2"],
        "Protest": ["a3.e1"],
    }
    assert {"id": "Afsluiting", "parent": "Aanvaring"}.items() <= exported(page, site)[0]["concepts"][1].items()


def test_the_grid_shows_who_reported_what_in_which_words(page, site):
    open_board(page, site, *LINKED)
    page.get_by_role("button", name="Grid").click()
    page.get_by_label("Only events in two or more articles").check()
    expect(page.get_by_role("rowheader")).to_have_text(["Afsluiting", "Protest"])
    expect(page.get_by_role("row", name="Afsluiting").get_by_role("cell")).to_have_text(
        ["sloot … af", "not reported", "afgesloten"]
    )
    assert_accessible(page)
    page.get_by_role("button", name="afgesloten").click()
    expect_chain(page, "had de brug afgesloten")

    page.get_by_role("button", name="Taxonomy").click()
    page.get_by_role("treeitem", name="Protest").drag_to(page.get_by_role("treeitem", name="Afsluiting"))
    expect(page.get_by_role("treeitem", level=2)).to_contain_text("Protest")
    page.get_by_role("button", name="Help").click()
    assert_accessible(page)


def test_undo_and_redo_reach_steps_from_before_a_reload(page, site):
    open_board(page, site, FIRST)
    expect_chain(page, "ramde")
    for key in ("n", "n", "Control+z"):
        page.keyboard.press(key)
    expect_chain(page, "sloot")
    assert list(links(page, site).values()) == [["a1.e1"]]
    page.reload()
    expect_chain(page, "sloot")
    page.keyboard.press("Control+y")
    expect(page.get_by_text("all linked")).to_be_visible()
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    expect(page.get_by_text("2 chains to link")).to_have_count(2)
    assert links(page, site) == {}


def test_steps_made_in_an_outage_survive_a_reload_and_end_as_the_board_showed_them(page, site, expected_errors):
    expected_errors.append("ERR_FAILED")
    open_board(page, site, FIRST, SECOND, THIRD)
    expect_chain(page, "ramde")
    page.route(EDITS, lambda route: route.abort())
    for _ in range(4):
        page.keyboard.press("n")
    chance = random.Random(5)
    for _ in range(14):
        for key in chance.choice(["n", "n", "1", "2", "ArrowLeft u", "Control+z", "t ArrowDown Delete l"]).split():
            page.keyboard.press(key)
        if chance.random() < 0.1:
            page.keyboard.press("t")
            pick(page, "m", "")
            page.keyboard.press("Escape")
            page.keyboard.press("l")

    def grid():
        page.get_by_role("button", name="Grid").click()
        expect(page.get_by_role("button", name="…", exact=True)).to_have_count(0)
        return page.get_by_role("row").all_inner_texts()

    shown = grid()
    assert len(shown) > 2
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("kept in this browser")
    assert grid() == shown
    page.unroute(EDITS)
    assert links(page, site)
    page.reload()
    assert grid() == shown


def test_two_tabs_merge_and_explain_the_step_that_could_not(page, site, expected_errors):
    expected_errors += ["ERR_FAILED", "status of 409", "status of 400"]
    open_board(page, site, LINKED[0], SECOND)
    expect(offer(page, "Aanvaring")).to_be_visible()
    # Cut off, so that this tab does not hear of the other's step.
    page.route("**/knowledge-base*", lambda route: route.abort())
    page.route(EDITS, lambda route: route.abort())
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_role("button", name="Taxonomy").click()
    other.get_by_role("button", name="Delete").click()
    assert list(links(other, site)) == ["Afsluiting"]

    press_offer(page, "Aanvaring")
    page.keyboard.press("n")
    page.unroute_all()
    expect(page.get_by_text("refused a step")).to_be_visible()
    assert links(page, site) == {"Afsluiting": ["a1.e2"], "Winkeliers protesteerden dinsdag": ["a2.e2"]}
    expect(other.get_by_role("treeitem")).to_have_count(2)


def test_somebody_elses_board_can_be_read_but_not_changed_also_at_double_zoom(open_page, site):
    page = open_page(viewport={"width": 640, "height": 360}, locale="nl-BE")
    (row,) = site.upload(with_chains(FIRST, e1="Aanvaring") | {"annotator": "noor"})
    page.goto(f"{site.path}/clusters/{row['cluster_number']}/concepts?annotator=noor")
    expect_chain(page, "sloot")
    expect(page.get_by_text("Alleen lezen: noor")).to_be_visible()
    expect(page.get_by_role("button", name="Nieuw concept")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 640
    assert_accessible(page)
