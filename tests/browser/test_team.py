from playwright.sync_api import expect

from corpus.record import LAYERS
from tests.browser.site import assert_accessible
from tests.browser.team_pages import hand_out, invite, join, save
from tests.editing import step
from tests.live import PASSWORD
from tests.records import bridge

RAW = {"id": "a1", "title": "Brug dicht", "cluster": "brug", "text": bridge()["text"]}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_work_goes_from_an_invitation_to_an_annotator_and_back(site, page, open_page):
    (document,) = site.upload(RAW)
    lotte, wout = open_page(None), open_page(None, color_scheme="dark")
    join(lotte, invite(page, site), "lotte")
    assert_accessible(page)
    expect(lotte.get_by_text("An admin must assign clusters")).to_be_visible()
    wout.goto(link := invite(page, site))
    expect(wout.get_by_text(f"anna invites you to {site.name}, as annotator.")).to_be_visible()
    assert_accessible(wout)
    join(wout, link, "wout")

    hand_out(page, site, percent_twice=100)
    expect(page.get_by_label("Blind: brug, lotte")).to_be_checked()
    lotte.reload()
    expect(lotte.get_by_role("link", name="Continue")).to_have_attribute("href", f"{document['page']}?annotator=lotte")
    lotte.get_by_role("link", name="Continue").click()
    expect(lotte.get_by_text("Blind work: no suggestions")).to_be_visible()
    lotte.go_back()
    save(lotte, document["href"], step("set_note", id="n1", text="Is dit een event?", span=[37, 50]))
    button(lotte, "Finish").click()
    button(lotte, "Finish anyway").click()
    expect(button(lotte, "Reopen")).to_be_visible()

    button(page, "More: brug, lotte").click()
    button(page, "Send back").click()
    page.get_by_label("What should be looked at again?").fill("De argumenten ontbreken.")
    button(page, "Send back").click()
    expect(page.get_by_text("sent back")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Dashboard").click()
    page.get_by_label("Answer to lotte").fill("Ja, een nominaal event.")
    button(page, "Answer").click()
    expect(page.get_by_text("No question is waiting")).to_be_visible()

    lotte.reload()
    expect(lotte.get_by_text("De argumenten ontbreken.")).to_be_visible()
    expect(lotte.get_by_text("Ja, een nominaal event.")).to_be_visible()
    assert_accessible(lotte)
    button(lotte, "Got it").click()
    expect(lotte.get_by_text("Ja, een nominaal event.")).to_be_hidden()


def test_the_dashboard_says_when_there_is_nothing_and_charts_what_there_is(site, page, open_page):
    events = [{"id": "e1", "span": [0, 35], "prominence": "main"}, {"id": "e2", "span": [37, 50]}]
    page.goto(f"{site.path}/dashboard")
    expect(page.locator("section", has_text="Event chains")).to_contain_text("Nothing to measure yet")
    (document,) = site.upload(bridge(events=events, event_chains=[{"events": ["e1", "e2"]}]))
    save(page, document["href"], step("finish_layers", layers=LAYERS))
    dutch = open_page(locale="nl-BE", color_scheme="dark")
    dutch.goto(f"{site.path}/dashboard")
    expect(dutch.get_by_role("row", name="5 Concepten")).to_contain_text("1 / 1")
    expect(dutch.get_by_text("1 van twee of meer, gemiddelde lengte 2")).to_be_visible()
    expect(dutch.locator("section", has_text="Eventketens").locator(".recharts-bar-rectangle path")).to_have_count(1)
    expect(dutch.locator(".recharts-area-curve")).to_be_visible()
    assert_accessible(dutch)


def test_a_member_sets_a_password_by_a_reset_link_changes_it_and_revokes_a_token(site, page, open_page):
    guest = open_page(None)
    join(guest, invite(page, site, "reader"), "marit")
    page.reload()
    page.get_by_role("row", name="marit").get_by_role("button", name="Reset password").click()
    guest.goto(page.get_by_role("textbox", name="Link").input_value())
    guest.get_by_label("Password").fill("een-ander-wachtwoord")
    button(guest, "Set password").click()
    guest.get_by_role("link", name="marit").click()
    guest.get_by_label("Current password").fill("een-ander-wachtwoord")
    guest.get_by_label("New password").fill(PASSWORD)
    button(guest, "Change password").click()
    expect(guest.get_by_text("Your password is changed")).to_be_visible()

    button(guest, "New token").click()
    headers = {"Authorization": f"Token {guest.get_by_role('textbox', name='Token').input_value()}"}
    assert site.client.get(site.api, headers=headers).json()["role"] == "reader"
    guest.keyboard.press("Escape")
    assert_accessible(guest)
    button(guest, "Revoke").click()
    button(guest.get_by_role("dialog"), "Revoke").click()
    expect(guest.get_by_role("table")).to_be_hidden()
    assert site.client.get(site.api, headers=headers).status_code == 401


def test_deleting_a_project_says_what_goes_and_can_be_undone(site, page):
    site.upload(bridge())
    page.goto(f"{site.path}/settings")
    button(page, "Delete this project").click()
    expect(page.get_by_text("1 annotation, by curated")).to_be_visible()
    assert_accessible(page)
    button(page, "Delete").click()
    restore = page.get_by_role("row", name=site.name).get_by_role("button", name="Restore")
    expect(restore).to_be_visible()
    expect(page.get_by_role("link", name=site.name, exact=True)).to_be_hidden()
    restore.click()
    page.get_by_role("link", name=site.name, exact=True).click()
    expect(page.get_by_role("link", name="Brug dicht")).to_be_visible()
