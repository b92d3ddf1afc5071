"""The pages for models, jobs and the API."""

from playwright.sync_api import expect

from tests.browser.site import assert_accessible
from tests.ml.habits import PLACES, article, habit_of


def test_an_admin_trains_rolls_back_and_preannotates(site, page):
    raw = {"id": "kaal", "text": "De politie sloot maandag de brug af.", "cluster": "nieuw"}
    site.upload(*habit_of(PLACES[:6]), *(article(place, "dev") for place in PLACES[6:]), raw)
    page.goto(f"{site.path}/models")
    page.get_by_role("button", name="Train now").click()
    expect(page.get_by_text("Version 1 is live.")).to_be_visible(timeout=180_000)
    expect(page.locator("figure svg")).to_be_visible()
    assert_accessible(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == f"{site.name}-v1.zip"
    page.get_by_role("button", name="Use this one").click()
    expect(page.locator("section", has_text="Ships with Samenloop").get_by_text("Live")).to_be_visible()
    with page.expect_response("**/models"):
        page.get_by_label("Realis").uncheck()
    assert (site.get("models")["live"], site.get("models")["silenced"]) == (None, ["realis"])

    page.get_by_label("What").select_option(label="nieuw")
    page.get_by_role("button", name="Pre-annotate").click()
    expect(page.get_by_text("Done. Documents: 1.")).to_be_visible()


def test_a_failed_job_shows_its_reason_and_can_be_tried_again(site, page):
    site.server.finish(site.client, site.client.post(f"{site.api}/models/train"))
    page.goto(f"{site.path}/jobs")
    expect(page.get_by_role("table", name="Workers").get_by_role("row")).to_have_count(4)
    assert_accessible(page)
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("Training needs at least")).to_have_count(2)


def test_a_banner_says_when_a_queue_has_no_worker(site, page):
    page.route("**/api/v1/workers", lambda route: route.fulfill(json={"unserved": ["bulk"]}))
    page.goto(site.path)
    expect(page.get_by_text("No worker is running for: imports and clusters.")).to_be_visible()


def test_the_api_pages_work_under_the_content_security_policy(page):
    assert "default-src 'self'" in page.goto("/api/v1/docs").headers["content-security-policy"]
    expect(page.get_by_text("/api/v1/projects/{project}/imports").first).to_be_visible()
