from playwright.sync_api import expect

from tests.browser.editor_page import OpenArticle
from tests.browser.site import assert_accessible
from tests.editing import step

TEXT = "Een schip ramde de brug. De politie sloot de weg af. Er ontstonden files. Een kraan borg de containers."
EDITS = "**/edits?*"


def test_unsent_steps_survive_an_outage_with_a_reload_and_can_be_undone_after_it(page, site, expected_errors):
    expected_errors.append("ERR_FAILED")
    editor = OpenArticle.uploaded(page, site, {"text": TEXT})
    editor.click("ramde")
    editor.wait_until_saved()

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route(EDITS, lose_the_answer)
    editor.click("sloot")
    editor.press("2")
    editor.click("sloot")
    editor.press("b")
    expect(page.get_by_role("alert")).to_contain_text("3 steps not sent yet, kept in this browser")
    page.reload()
    editor.expect_pass("Actions")
    expect(page.get_by_role("button", name="Background", exact=True)).to_have_attribute("aria-pressed", "true")
    page.unroute_all(behavior="wait")

    saved = editor.saved()
    assert saved.extents == ["Een schip ramde de brug", "De politie sloot de weg af"]
    assert saved.properties("sloot") == ["background", None, None]
    editor.press(*4 * ["Control+z"])
    assert editor.saved().extents == []
    page.reload()
    editor.expect_pass("Actions")
    editor.press("Control+Shift+Z")
    assert editor.saved().extents == ["Een schip ramde de brug"]


def test_the_next_article_does_not_say_saved_while_steps_of_the_last_one_wait(page, site, expected_errors):
    expected_errors.append("ERR_FAILED")
    site.upload({"id": "a", "text": "De brug ging weer open.", "cluster": "brug"})
    editor = OpenArticle.uploaded(page, site, {"id": "b", "text": TEXT, "cluster": "brug"})
    expect(page.get_by_text("2 of 2")).to_be_visible()
    place = editor.article.bounding_box()
    page.route(EDITS, lambda route: route.abort())
    editor.click("ramde")
    expect(page.get_by_text("1 unsent")).to_be_visible()
    assert editor.article.bounding_box() == place
    editor.press("k")
    expect(editor.article).to_contain_text("weer open")
    expect(page.get_by_role("alert")).to_contain_text("1 step not sent yet")
    assert_accessible(page)
    page.unroute_all(behavior="wait")
    assert editor.saved().extents == ["Een schip ramde de brug"]


def test_two_tabs_merge_and_only_the_step_that_cannot_is_taken_back(page, site, expected_errors):
    expected_errors += ["ERR_FAILED", "status of 409", "status of 400"]
    one = OpenArticle.uploaded(page, site, {"text": TEXT})
    other = OpenArticle(page.context.new_page(), site, one.row)
    one.click("ramde")
    expect(other.page.get_by_text("1 event")).to_be_visible()

    other.page.route(EDITS, lambda route: route.abort())
    other.click("ramde")
    other.press("m")
    other.click("files")
    one.press("Delete")
    one.click("borg")
    one.wait_until_saved()
    other.page.unroute_all(behavior="wait")

    expect(other.page.get_by_role("alert").filter(has_text="taken back")).to_contain_text("there is no event")
    assert other.saved().extents == ["Een kraan borg de containers", "Er ontstonden files"]
    for tab in (one, other):
        expect(tab.page.get_by_text("2 events")).to_be_visible()


def test_steps_left_in_one_article_are_sent_from_another_and_never_for_someone_else(open_page, site, expected_errors):
    expected_errors += ["ERR_FAILED", "status of 409"]
    page = open_page()
    editor = OpenArticle.uploaded(page, site, {"text": TEXT})
    second = site.upload({"id": "b", "text": "De brug ging weer open."})[-1]
    page.route(EDITS, lambda route: route.abort())
    editor.click("ramde")
    expect(page.get_by_role("alert")).to_contain_text("1 step not sent yet")
    page.goto(site.path)
    page.unroute_all(behavior="wait")
    elsewhere = {"version": 0, "key": "elders", "steps": [step("add_event", id="e1", span=[25, 51])]}
    site.client.post(f"{editor.row['href']}/edits", json=elsewhere).raise_for_status()

    own_cookies = page.context.cookies()
    site.add_member("bram", "curator")
    page.context.add_cookies(open_page("bram").context.cookies())
    page.goto(editor.row["page"])
    assert editor.saved().extents == ["De politie sloot de weg af"]

    page.context.add_cookies(own_cookies)
    with page.expect_response(lambda response: "/edits" in response.url and response.ok):
        page.goto(second["page"])
    assert editor.saved().extents == ["De politie sloot de weg af", "Een schip ramde de brug"]
