import re

from playwright.sync_api import expect

from tests.browser.site import assert_accessible
from tests.live import PASSWORD
from tests.stories import bridge_cluster


def sign_in(page, password=PASSWORD):
    page.get_by_label("Username").fill("anna")
    page.get_by_label("Password").fill(password)
    page.keyboard.press("Enter")


def test_signing_in_leads_to_the_page_that_was_asked_for_also_when_a_session_ends(open_page, site, expected_errors):
    expected_errors += ["status of 400", "status of 401"]
    page = open_page(None)
    page.goto(f"{site.path}/search")
    sign_in(page, "fout")
    expect(page.get_by_role("alert")).to_have_text("The name or the password is wrong.")
    assert_accessible(page)
    sign_in(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("Search")

    page.context.clear_cookies(name="samenloop_session")
    page.get_by_role("link", name="Documents").click()
    sign_in(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("Documents")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Password")).to_be_visible()
    assert page.request.get(site.api).status == 401


def test_a_project_is_made_and_its_complex_events_are_switched_off(page, site, expected_errors):
    expected_errors.append("status of 400")
    page.goto("/")
    page.get_by_role("button", name="New project").click()
    page.get_by_label("Name").fill(site.name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("already is a project")
    assert_accessible(page)
    page.get_by_label("Name").fill("België 2026")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="No documents yet")).to_be_visible()
    page.get_by_role("link", name="Settings").click()
    page.get_by_label("Annotate complex events").click()
    expect(page.get_by_text("The setting is saved.")).to_be_visible()
    assert_accessible(page)
    assert site.client.get("/api/v1/projects/België 2026").json()["complex_events"] is False


def test_the_list_is_paged_and_filtered_and_shows_the_finished_passes(open_page, site):
    first, *others = bridge_cluster()
    fillers = [{"id": f"v{number}", "title": f"Bericht {number}", "text": "Niets."} for number in range(50)]
    site.upload(first | {"layers": ["extents", "actions", "arguments"]}, *others, *fillers)
    page = open_page(color_scheme="dark")
    page.goto(site.path)
    rows = page.locator("tbody tr")
    expect(rows.first.get_by_role("img")).to_have_accessible_name("Finished passes: 1, 3")
    page.get_by_role("button", name="Next").click()
    expect(rows).to_have_count(3)
    assert_accessible(page)
    page.get_by_role("button", name="Previous").click()
    expect(rows).to_have_count(50)
    rows.first.get_by_role("link", name="brug", exact=True).click()
    expect(rows).to_have_count(3)
    page.get_by_label("Filter by title").press_sequentially("winkel")
    expect(rows).to_have_text([re.compile("Boze winkeliers")])
    assert_accessible(page)
    page.get_by_role("link", name="Concept board").click()
    expect(page.locator("blockquote")).to_contain_text("ramde")


def test_language_and_colours_are_remembered(page, site):
    page.goto(site.path)
    page.get_by_role("button", name="Dark colours").click()
    page.get_by_role("button", name="Nederlands").click()
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("Documenten")
    expect(page.locator("html")).to_have_attribute("lang", "nl")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_a_banner_follows_the_encoders_download_and_says_why_it_failed(page, site):
    status = {"encoder": "xlm-r", "state": "loading", "progress": 0.4, "error": None}
    page.route("**/api/v1/encoder", lambda route: route.fulfill(json=status))
    page.goto(site.path)
    expect(page.get_by_role("banner")).to_contain_text("40%")
    assert_accessible(page)
    status.update(state="failed", error="De schijf is vol.")
    expect(page.get_by_role("banner")).to_contain_text("De schijf is vol.")


def test_a_project_that_is_not_there_says_so(page, expected_errors):
    expected_errors.append("status of 404")
    page.goto("/projects/nergens")
    expect(page.get_by_role("alert")).to_contain_text("There is no such project")
    assert_accessible(page)
