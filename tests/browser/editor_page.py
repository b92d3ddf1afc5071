"""The editor as an annotator works it: by pointing at words, and by keys."""

from playwright.sync_api import expect

from corpus.record import LAYERS

_RECT_OF = """([start, end]) => {
    const article = document.querySelector("article");
    const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
    const range = new Range();
    for (let passed = 0, node; (node = walker.nextNode()) && passed < end; passed += node.length) {
        if (passed <= start) range.setStart(node, Math.min(start - passed, node.length));
        range.setEnd(node, Math.min(end - passed, node.length));
    }
    const sheet = article.parentElement.parentElement;
    const [wanted, visible] = [range.getBoundingClientRect(), sheet.getBoundingClientRect()];
    const isHidden = wanted.top < visible.top || wanted.bottom + 20 > visible.bottom;
    if (isHidden) sheet.scrollBy(0, wanted.top - visible.top - 60);
    return [...range.getClientRects()].filter((rect) => rect.width > 0).map((rect) => rect.toJSON());
}"""


class EditorPage:
    """Words are named as they stand in the text. With `within`, the place of that longer phrase decides."""

    def __init__(self, page, address=None):
        self.page = page
        if address:
            page.goto(address)
        self.article = page.locator("article")
        self.panel = page.get_by_role("complementary")
        self.suggestion = page.get_by_role("region", name="Suggestion", exact=True)
        self.hint = page.get_by_role("region", name="Hint", exact=True)
        self.article.wait_for()
        page.evaluate("document.fonts.ready")

    def rects(self, words, within=None):
        text = self.article.text_content()
        start = text.index(words, text.index(within) if within else 0)
        units = [len(text[:offset].encode("utf-16-le")) // 2 for offset in (start, start + len(words))]
        return self.page.evaluate(_RECT_OF, units)

    def click(self, words, within=None, holding=None):
        rect = self.rects(words, within)[0]
        self._holding(holding, lambda: self.page.mouse.click(*_point(rect, rect["width"] / 2)))

    def drag(self, words, within=None, holding=None):
        first, *_, last = 2 * self.rects(words, within)
        self._holding(holding, lambda: self._drag(_point(first, 1), _point(last, last["width"] - 1)))

    def drag_edge(self, edge, words):
        """Moves the "start" or "end" of what is in focus to these words."""
        rect = self.rects(words)[0]
        handle = self.article.locator("[data-fixed-edge]").nth(["start", "end"].index(edge)).bounding_box()
        middle = (handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2)
        self._drag(middle, _point(rect, rect["width"] / 2))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def button(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def expect_selection(self, words):
        selected = self.article.locator("[data-mark=selection]")
        expect(selected.first).to_be_attached()
        assert "".join(selected.all_text_contents()) == words

    def expect_pass(self, name):
        expect(self.page.locator("[aria-current=step]")).to_contain_text(name)

    def wait_until_saved(self):
        expect(self.page.locator("[data-saving=saved]")).to_be_attached()

    def _drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=2)
        mouse.up()

    def _holding(self, key, gesture):
        if key:
            self.page.keyboard.down(key)
        gesture()
        if key:
            self.page.keyboard.up(key)


def _point(rect, along):
    return rect["left"] + along, rect["top"] + rect["height"] / 2


class Reading:
    """A record in its own words."""

    def __init__(self, record):
        self.record = record
        self._items = {item["id"]: item for item in (*record["events"], *record["mentions"])}

    def words(self, *spans):
        return " ".join(self.record["text"][start:end] for start, end in spans)

    def name(self, item_id):
        """An event's action or, without one, its extent; a mention's words."""
        item = self._items[item_id]
        return self.words(*(item.get("action") or [item["span"]]))

    @property
    def extents(self):
        return [self.words(event["span"]) for event in self.record["events"]]

    @property
    def actions(self):
        return [self.words(*event["action"]) for event in self.record["events"]]

    def event(self, name):
        return next(event for event in self.record["events"] if self.name(event["id"]) == name)

    def properties(self, name):
        return [self.event(name)[key] for key in ("prominence", "sentiment", "realis")]

    def arguments(self, name):
        mentions = [self._items[argument] for argument in self.event(name)["arguments"]]
        return {self.words(each["span"]): (each["role"], each["subtype"]) for each in mentions}

    def groups(self, part):
        members = "mentions" if part == "entity_chains" else "events"
        return sorted(sorted(map(self.name, group[members])) for group in self.record[part])

    def links(self, part):
        return [(self.name(link["source"]), link["type"], self.name(link["target"])) for link in self.record[part]]


def without_models(site):
    """So that what a test does by hand is all that happens."""
    site.client.patch(f"{site.api}/models", json={"silenced": LAYERS}).raise_for_status()


class OpenArticle(EditorPage):
    """An editor on an uploaded record."""

    def __init__(self, page, site, row, query=""):
        super().__init__(page, row["page"] + query)
        self.site, self.row = site, row

    @classmethod
    def uploaded(cls, page, site, record, query=""):
        without_models(site)
        return cls(page, site, site.upload(record)[-1], query)

    def saved(self):
        """What the server has, once all is sent."""
        self.wait_until_saved()
        return Reading(self.site.client.get(self.row["href"]).json())
