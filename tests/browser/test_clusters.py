import json

from playwright.sync_api import expect

from tests.browser.site import assert_accessible
from tests.clusters.news import NEWS


def headlines(page, label="Members"):
    return page.get_by_role("list", name=label).locator("[data-article]")


def said(page, text):
    expect(page.locator(".toast", has_text=text)).to_be_visible()


def test_an_upload_becomes_a_pruned_and_approved_cluster(site, page, tmp_path):
    (tmp_path / "nieuws.jsonl").write_text("\n".join(map(json.dumps, NEWS.values())))
    page.goto(site.path)
    page.get_by_role("link", name="Import", exact=True).first.click()
    page.locator("input[type=file]").set_input_files(tmp_path / "nieuws.jsonl")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Added 14 documents")).to_be_visible()

    page.get_by_role("link", name="Clusters", exact=True).click()
    page.get_by_label("Least shared names").fill("9")
    page.get_by_role("button", name="Try first").click()
    expect(page.get_by_text("These settings give no cluster.")).to_be_visible()
    page.get_by_label("Least shared names").fill("")
    page.get_by_role("button", name="Try first").click()
    expect(page.get_by_text("3 clusters, with 11 of 14 articles.")).to_be_visible()
    assert_accessible(page)
    assert site.get("clusters")["count"] == 0
    page.get_by_role("button", name="Build clusters").click()
    expect(page.get_by_role("img", name="one cluster of 3, 2 clusters of 4")).to_be_visible()
    assert_accessible(page)

    fire = next(row for row in site.get("documents")["results"] if row["id"] == "tielen-1")
    page.get_by_role("link", name=fire["cluster"]).click()
    expect(headlines(page)).to_have_count(4)
    assert_accessible(page)
    keys = page.keyboard
    keys.press("/")
    keys.type("veldrijdster\n")
    expect(headlines(page, "Found")).to_be_focused()
    keys.press("Enter")
    said(page, "Added")
    expect(headlines(page).first).to_have_text("Lotte Aerts wint in Namen")
    expect(headlines(page).first).to_be_focused()
    keys.press("x")
    said(page, "Removed: Lotte Aerts")
    expect(headlines(page).first).to_be_focused()
    weakest = headlines(page).first.inner_text()
    keys.press("x")
    said(page, f"Removed: {weakest}")
    keys.press("r")
    keys.type("Brand in Tielen\n")
    said(page, "Renamed")
    keys.press("a")
    said(page, "Approved: Brand in Tielen")
    expect(page.get_by_text("To review")).to_be_visible()

    (approved,) = site.get("clusters", show="approved")["results"]
    assert (approved["name"], approved["size"], approved["split"]) == ("Brand in Tielen", 3, "train")


def test_a_move_that_unlinks_concepts_asks_first_and_can_be_undone(site, open_page):
    work = {
        "events": [{"id": "e1", "span": [6, 11]}],
        "event_chains": [{"events": ["e1"], "concept": "c1"}],
        "concepts": [{"id": "c1", "label": "Brand bij Rubbex"}],
    }
    linked, *_ = site.upload(
        NEWS["tielen-1"] | {"cluster": "tielen"} | work,
        *(NEWS[key] | {"cluster": "tielen"} for key in ("tielen-2", "tielen-3")),
        NEWS["oosterzele-1"] | {"cluster": "oosterzele"},
    )
    page = open_page(locale="nl-BE", color_scheme="dark")
    page.goto(f"{site.path}/clusters/{linked['cluster_number']}")
    page.get_by_role("button", name=linked["title"], exact=True).click()
    page.keyboard.press("m")
    expect(page.get_by_role("radio", name="oosterzele")).to_be_checked()
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="Dit ontkoppelt concepten")).to_contain_text("Brand bij Rubbex")
    page.keyboard.press("Enter")
    said(page, "Verplaatst naar oosterzele")
    assert site.client.get(linked["href"]).json()["concepts"] == []
    page.keyboard.press("u")
    said(page, "Ongedaan gemaakt")
    assert site.client.get(linked["href"]).json()["concepts"][0]["label"] == "Brand bij Rubbex"


def test_clusters_are_split_and_merged_by_keyboard(site, page):
    first, *_ = site.upload(*(record | {"cluster": "alles"} for key, record in NEWS.items() if key[0] in "to"))
    page.goto(f"{site.path}/clusters/{first['cluster_number']}")
    expect(headlines(page).first).to_be_focused()
    for key in ("Space", "ArrowDown", "Space", "s"):
        page.keyboard.press(key)
    said(page, "2 articles are now a cluster of their own")
    expect(headlines(page)).to_have_count(5)
    page.keyboard.press("g")
    expect(page.get_by_role("radio")).to_be_checked()
    page.keyboard.press("Enter")
    said(page, "Merged into")
    expect(headlines(page)).to_have_count(7)
    assert site.get("clusters")["count"] == 1
