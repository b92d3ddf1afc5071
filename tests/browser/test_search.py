import re

from playwright.sync_api import expect

from tests.browser.site import assert_accessible
from tests.stories import bridge_cluster, with_chains


def test_an_action_is_found_in_all_its_forms_and_opens_in_the_editor(page, site):
    first, second, third = bridge_cluster()
    rows = site.upload(with_chains(first, e2="Afsluiting"), second, third)
    page.goto(f"{site.path}/search")
    page.get_by_label("Action").fill("afsluiten")
    page.keyboard.press("Enter")
    hits = page.locator("tbody tr")
    expect(hits.locator("mark")).to_have_text(["sloot", "af", "afgesloten"])
    expect(hits.first).to_contain_text("Afsluiting")
    assert_accessible(page)
    page.get_by_role("link", name="afgesloten").click()
    expect(page).to_have_url(re.compile(rf"{rows[2]['page']}\?event=e2"))
    expect(page.locator("article")).to_contain_text("De politie had de brug afgesloten")
    page.go_back()
    expect(page.get_by_label("Action")).to_have_value("afsluiten")


def test_words_that_are_an_argument_show_their_role(page, site):
    mention = {"id": "m1", "span": [0, 10], "role": "human", "subtype": "org"}
    site.upload({"id": "a1", "text": "De politie kwam.", "mentions": [mention]})
    page.goto(f"{site.path}/search?words=politie")
    expect(page.get_by_role("link", name="Organisation")).to_contain_text("‘De politie’")


def test_many_hits_come_a_page_at_a_time_and_none_is_said_in_words(open_page, site):
    site.upload({"id": "a1", "text": "De <b>brug</b> is dicht. " * 45})
    page = open_page(color_scheme="dark")
    page.goto(f"{site.path}/search?words=brug")
    expect(page.get_by_text("40 hits so far")).to_be_visible()
    page.get_by_role("button", name="Show more").click()
    expect(page.get_by_text("45 hits", exact=True)).to_be_visible()
    expect(page.locator("tbody td").first).to_have_text("De <b>")
    expect(page.locator("tbody a").first).to_have_attribute("href", re.compile(r"\?span=6-10$"))
    page.get_by_label("Words").fill("tunnel")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Nothing found")).to_be_visible()
    assert_accessible(page)
