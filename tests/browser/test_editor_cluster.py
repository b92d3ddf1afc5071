"""Three articles through all five passes, once with the mouse alone and once with the keyboard alone."""

import json
import re

import pytest
from playwright.sync_api import expect

from corpus.record import LAYERS
from tests.browser.editor_page import EditorPage, Reading, without_models

TEXTS = [
    "Een schip ramde maandag de Lindebrug. Na de aanvaring sloot de politie de brug af.",
    "De Lindebrug brak. Het wegdek scheurde.",
    "Agenten hebben de Lindebrug afgesloten.",
]
KEYS = {"Main": "m", "Background": "b", "Negative": "d", "Neutral": "z", "Certain": "r", "Part of": "d"}
KEYS |= {"Time": "t", "Other human": "h", "Thing": "n", "Named thing": "Shift+N"}


class ByMouse(EditorPage):
    unused = "keydown"

    def sentence(self, words):
        self.click(words)

    def event(self, words):
        self.drag(words)

    def action(self, verb, particle=None):
        self.click(verb)
        if particle:
            self.click(particle, holding="Shift")

    def choose(self, *labels):
        for label in labels:
            self.button(label)

    def argument(self, words, role):
        self.drag(words)
        self.button(role)

    def next_event(self):
        """A drag finds its own event."""

    def pick(self, words):
        self.click(words)

    def activate(self, button):
        button.click()

    def finish(self):
        self.page.get_by_role("button", name=re.compile("^Finish")).last.click()


class ByKeyboard(EditorPage):
    unused = "pointerdown"

    def go_to(self, words):
        start = self.article.text_content().index(words)
        selected = self.article.locator("[data-start]:has([data-mark=selection])")
        self.press("ArrowRight")
        if selected.count() == 0:
            self.press("ArrowLeft")
        for _ in range(20):
            at = int(selected.first.get_attribute("data-start"))
            if at == start:
                break
            self.press("ArrowRight" if at < start else "ArrowLeft")

    def select(self, words):
        self.go_to(words)
        self.press(*words.count(" ") * ["Shift+ArrowRight"])
        self.expect_selection(words)

    def sentence(self, words):
        self.press("ArrowDown", "Enter")

    def event(self, words):
        self.select(words)
        self.press("Enter")

    def action(self, verb, particle=None):
        self.event(verb)
        if particle:
            self.press("End", "Shift+Enter")

    def choose(self, *labels):
        self.press(*(KEYS[label] for label in labels))

    def argument(self, words, role):
        self.select(words)
        self.choose(role)

    def next_event(self):
        self.press("ArrowDown")

    def activate(self, button):
        self.press(button.get_attribute("aria-keyshortcuts").lower())

    def pick(self, words):
        self.go_to(words)
        self.press("Enter")

    def finish(self):
        self.press("Control+Enter")


def link_to(annotator, words):
    candidates = annotator.page.get_by_role("region", name="Candidates").get_by_role("listitem").get_by_role("button")
    annotator.activate(candidates.filter(has=annotator.page.locator("b", has_text=words)))


def first_article(a):
    a.sentence("ramde")
    a.sentence("sloot")
    a.event("de aanvaring")
    a.finish()
    a.action("ramde")
    a.choose("Main", "Negative", "Certain")
    a.action("sloot", "af")
    a.choose("Background", "Neutral", "Certain")
    a.action("aanvaring")
    a.choose("Main", "Negative", "Certain")
    a.finish()
    a.argument("Een schip", "Other human")
    a.argument("maandag", "Time")
    a.argument("de Lindebrug", "Named thing")
    a.next_event()
    a.argument("de politie", "Other human")
    a.argument("de brug", "Thing")
    a.finish()
    a.pick("de brug")
    link_to(a, "de Lindebrug")
    a.finish()
    a.pick("aanvaring")
    link_to(a, "ramde")
    a.finish()
    a.pick("sloot")
    link_to(a, "ramde")
    a.finish()


def second_article(a):
    a.sentence("brak")
    a.sentence("scheurde")
    a.finish()
    a.action("brak")
    a.choose("Main", "Negative", "Certain")
    a.action("scheurde")
    a.choose("Background", "Negative", "Certain")
    a.finish()
    a.argument("De Lindebrug", "Named thing")
    a.next_event()
    a.argument("Het wegdek", "Thing")
    a.finish()
    for part, whole in [("Het wegdek", "De Lindebrug"), ("scheurde", "brak")]:
        a.pick(part)
        a.choose("Part of")
        link_to(a, whole)
        a.finish()
    a.finish()


def third_article(a):
    a.sentence("afgesloten")
    a.finish()
    a.action("afgesloten")
    a.choose("Main", "Neutral", "Certain")
    a.finish()
    a.argument("Agenten", "Other human")
    for _ in range(4):
        a.finish()


@pytest.mark.parametrize("way", [ByMouse, ByKeyboard])
def test_a_cluster_goes_through_all_five_passes(page, site, way):
    without_models(site)
    rows = site.upload(*({"id": f"a{number}", "cluster": "brug", "text": text} for number, text in enumerate(TEXTS)))
    annotator = way(page, rows[0]["page"])
    page.evaluate(
        "(unused) => addEventListener(unused, ({ key }) => key === 'Shift' || console.error(unused), true)", way.unused
    )
    expect(page.get_by_text("1 of 3")).to_be_visible()
    for text, annotate in zip(TEXTS, [first_article, second_article, third_article], strict=True):
        expect(annotator.article).to_have_text(text)
        annotate(annotator)

    offers = page.get_by_role("region", name="Which event is this?")
    for _ in range(5):
        chain = page.locator("blockquote").first
        words = chain.text_content()
        expect(offers).to_have_attribute("aria-busy", "false")
        known = {"afgesloten": "sloot", "sloot": "afgesloten"}
        twin = next((other for word, other in known.items() if word in words and "ramde" not in words), None)
        matching = offers.get_by_role("button", name=re.compile(twin or "^$")).filter(has_not_text="New concept")
        annotator.activate(matching.first if matching.count() else page.get_by_role("button", name="New concept"))
        expect(page.locator("blockquote").first.filter(has_text=words)).to_have_count(0)
    annotator.activate(page.get_by_role("button", name="Finish pass 5").first)
    confirm = page.get_by_role("dialog").locator("[type=submit]")
    confirm.click() if way is ByMouse else annotator.press("Enter")
    expect(page.get_by_role("heading", name="Pass 5 is finished")).to_be_visible()
    annotator.wait_until_saved()

    lines = site.client.get(f"{site.api}/export/jsonl").text.splitlines()
    first, second, third = (Reading(json.loads(line)) for line in lines)
    assert all(set(each.record["layers"]) == set(LAYERS) for each in (first, second, third))
    assert first.actions == ["ramde", "sloot af", "aanvaring"]
    assert first.properties("sloot af") == ["background", "neutral", "positive"]
    assert first.arguments("sloot af") == {"de politie": ("human", "nominal"), "de brug": ("nonhuman", "nominal")}
    assert first.groups("entity_chains") == [["de Lindebrug", "de brug"]]
    assert first.groups("event_chains") == [["aanvaring", "ramde"], ["sloot af"]]
    assert first.groups("complex_events") == [["aanvaring", "ramde", "sloot af"]]
    assert second.links("entity_links") == [("Het wegdek", "part_whole", "De Lindebrug")]
    assert second.links("event_links") == [("scheurde", "part_whole", "brak")]
    concepts = {
        each.name(chain["events"][0]): chain["concept"]
        for each in (first, second, third)
        for chain in each.record["event_chains"]
    }
    assert concepts["sloot af"] == concepts["afgesloten"]
    assert len(set(concepts.values())) == 4
