import json
import re

from playwright.sync_api import expect

from tests.records import bridge
from tests.shared_data import ROOT

MARKUP = '<b data-injected="">vet</b>'


def test_markup_in_texts_labels_and_names_stays_text_on_every_page(site, page):
    events = [*bridge()["events"], {"id": "e2", "span": [37, 67 + len(MARKUP)], "action": [[67, 67 + len(MARKUP)]]}]
    record = bridge(
        id=MARKUP,
        title=MARKUP,
        source=MARKUP,
        cluster=MARKUP,
        text=f"{bridge()['text']} {MARKUP}",
        events=events,
        event_chains=[{"events": ["e2"], "concept": "c1"}],
        concepts=[{"id": "c1", "label": MARKUP, "description": MARKUP}],
        complex_events=[{"events": ["e1", "e2"], "label": MARKUP}],
        notes=[{"id": "n1", "text": MARKUP}],
    )
    (row,) = site.upload(
        record,
        record | {"annotator": MARKUP},
        record | {"annotator": "noor", "events": events[1:], "complex_events": []},
    )
    bad_file = {"file": ("<i data-injected>.jsonl", json.dumps({"text": "Kort.", "layers": [MARKUP]}))}
    site.server.finish(site.client, site.client.post(f"{site.api}/imports", files=bad_file))

    routes = (ROOT / "frontend/src/routes.tsx").read_text().partition("const personalPages")[0]
    paths = ["", "search?words=vet", *re.findall(r'page\("([^"]+)"', routes)]
    showing = 0
    for path in paths:
        address = path.replace(":document", str(row["number"])).replace(":cluster", str(row["cluster_number"]))
        if ":" in address:
            continue
        page.goto(f"{site.path}/{address}", wait_until="networkidle")
        expect(page.get_by_role("main")).to_be_visible()
        assert page.locator("[data-injected]").count() == 0, path
        showing += "data-injected" in page.locator("body").inner_text()
    assert showing >= 7
