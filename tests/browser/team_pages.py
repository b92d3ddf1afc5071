"""The team's pages, as an admin and a newcomer use them."""

from uuid import uuid4

from playwright.sync_api import expect

from tests.live import PASSWORD


def invite(page, site, role="annotator"):
    """Returns the link."""
    page.goto(f"{site.path}/team")
    page.get_by_role("button", name="Invite someone").click()
    page.get_by_label("Role", exact=True).select_option(role)
    page.get_by_role("button", name="Make a link").click()
    return page.get_by_role("textbox", name="Link").input_value()


def join(page, link, name):
    """Leaves the page signed in, at an annotator's work or at another member's documents."""
    page.goto(link)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Join").click()
    expect(page.get_by_role("link", name=name, exact=True)).to_be_visible()


def hand_out(page, site, percent_twice):
    """All clusters that wait, over all annotators; there must be two or more of those."""
    page.goto(f"{site.path}/assignments")
    page.get_by_role("button", name="Hand out work").click()
    page.get_by_label("Done twice").fill(str(percent_twice))
    page.get_by_role("button", name="Hand out", exact=True).click()
    expect(page.get_by_role("table", name="Assignments")).to_be_visible()


def save(page, href, *steps):
    """As the editor and the board do, in this person's own session. Their gestures have tests of their own."""
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "samenloop_csrf")
    edit = {"version": page.request.get(f"{href}/history").json()["version"], "key": uuid4().hex, "steps": steps}
    assert page.request.post(f"{href}/edits", data=edit, headers={"X-CSRFToken": token}).ok
