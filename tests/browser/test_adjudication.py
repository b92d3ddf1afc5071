from playwright.sync_api import expect

from corpus.record import LAYERS
from tests.agreement.versions import CLOSING, CLOSURE, HINDERING, SEQUEL, TEXT, event
from tests.browser.site import Gestures, assert_accessible
from tests.browser.team_pages import hand_out, invite, join, save
from tests.editing import step


def annotate(page, site, rows, *, sentiment, sequels_concept):
    page.goto(f"{site.path}/work")
    page.get_by_role("link", name="Continue").click()
    expect(page.locator("article")).to_contain_text("De politie sloot")
    first, second = rows
    marked = (
        [CLOSING, CLOSURE, HINDERING | {"sentiment": sentiment}],
        [event("e1", "De sluiting", "sluiting", text=SEQUEL)],
    )
    for row, events in zip(rows, marked, strict=True):
        added = [step("add_event", **{key: each[key] for key in each if key != "arguments"}) for each in events]
        save(page, row["href"], *added, step("finish_layers", layers=LAYERS))
    links = [
        (first, "e1", "Afsluiting"),
        (first, "e2", "Afsluiting"),
        (first, "e3", "Hinder"),
        (second, "e1", sequels_concept),
    ]
    save(
        page,
        f"{site.api}/clusters/{first['cluster_number']}/knowledge-base",
        *(step("add_concept", id=label, label=label) for label in {label for *_, label in links}),
        *(
            step("in_document", document=row["number"], step=step("set_concept", event=key, concept=label))
            for row, key, label in links
        ),
    )
    page.goto(f"{site.path}/work")


def test_two_annotators_and_a_curator_go_from_invitation_to_a_curated_cluster(site, page, open_page):
    rows = site.upload({"id": "a1", "cluster": "brug", "text": TEXT}, {"id": "a2", "cluster": "brug", "text": SEQUEL})
    daan, noor, curator = (open_page(None) for _ in range(3))
    for own, name in ((daan, "daan-a"), (noor, "noor-a")):
        join(own, invite(page, site), name)
    hand_out(page, site, 100)
    join(curator, invite(page, site, "curator"), "cas-a")
    annotate(daan, site, rows, sentiment="negative", sequels_concept="Afsluiting")
    annotate(noor, site, rows, sentiment="neutral", sequels_concept="Sluiting")

    curator.get_by_role("link", name="Agreement").click()
    expect(curator.get_by_role("button", name="Blind")).to_have_attribute("aria-pressed", "true")
    assert_accessible(curator)
    curator.get_by_role("button", name="75.0").click()
    expect(curator.get_by_role("dialog").locator("mark")).to_have_text(["hindert", "hindert"])
    curator.keyboard.press("Escape")

    curator.get_by_role("link", name="Adjudication").click()
    curator.get_by_role("link", name="brug").click()
    value = curator.get_by_role("heading", name="Which value holds?")
    concept = curator.get_by_role("heading", name="Is this the same event as another concept?")
    expect(value).to_be_visible()
    expect(curator.locator("article")).to_have_text(TEXT)
    assert_accessible(curator)
    curator.keyboard.press("2")
    expect(concept).to_be_visible()
    assert_accessible(curator)
    curator.keyboard.press("Control+z")
    expect(value).to_be_visible()
    gestures = Gestures(curator)
    curator.keyboard.press("1")
    expect(concept).to_be_visible()
    curator.keyboard.press("1")
    expect(curator.get_by_role("button", name="Approve")).to_be_visible()
    curator.keyboard.press("Enter")
    expect(curator.get_by_text("the curated version is gold")).to_be_visible()
    assert gestures.count == 3

    first, second = (site.client.get(row["href"]).json() for row in rows)
    assert [(each["approved"], len(each["layers"])) for each in (first, second)] == [(True, 10)] * 2
    assert first["events"][2]["sentiment"] == "negative"
    assert {concept["label"] for concept in first["concepts"]} == {"Afsluiting", "Hinder"}
    assert [(concept["id"], concept["label"]) for concept in second["concepts"]] == [("Afsluiting", "Afsluiting")]

    save(noor, rows[0]["href"], step("update_event", id="e3", realis="negative"))
    curator.goto(f"{site.path}/work")
    expect(curator.get_by_text("An annotator has changed something")).to_be_visible()


def test_a_newcomer_practises_on_gold_and_sees_the_difference(site, page, open_page):
    gold = {
        "id": "Brug dicht",
        "text": TEXT,
        "layers": ["extents"],
        "events": [CLOSING | {"arguments": []}, HINDERING | {"arguments": []}],
    }
    site.upload(gold)
    page.goto(f"{site.path}/practice")
    page.get_by_role("button", name="Offer an article").click()
    page.get_by_role("button", name="Brug dicht").click()
    expect(page.get_by_role("button", name="Stop offering")).to_be_visible()
    assert_accessible(page)
    newcomer = open_page(None)
    join(newcomer, invite(page, site), "lien-a")
    newcomer.get_by_role("link", name="Practice").click()
    newcomer.get_by_role("button", name="Start").click()
    expect(newcomer.locator("article")).to_have_text(TEXT)
    copy = newcomer.url.split("?")[0].rsplit("/", 1)[1]
    marked = step("add_event", id="e1", span=CLOSING["span"]), step("finish_layers", layers=["extents"])
    save(newcomer, f"{site.api}/documents/{copy}", *marked)
    newcomer.get_by_role("button", name="Compare with gold").click()
    expect(newcomer.get_by_role("heading", name="Score: 67 of 100")).to_be_visible()
    expect(newcomer.locator("mark")).to_have_text("Ze hindert het verkeer op de brug")
    assert_accessible(newcomer)
