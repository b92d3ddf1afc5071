import { expect, test } from "vitest";

import { rankConcepts } from "./ranking";
import { labelFor, withWordings, wordingsOf } from "./wording";

/** One article for each extent, with a concept of its own. The last one waits. */
function cluster(extents: string[]) {
  const articles = extents.map((_, number) => ({
    number,
    title: "Bericht",
    source: null,
    published: null,
    version: 1,
    finished: false,
    reopened: [],
    chains: [{ events: ["e1"], concept: number < extents.length - 1 ? `c${number}` : null }],
  }));
  const concepts = articles
    .slice(0, -1)
    .map(({ number }) => ({ id: `c${number}`, label: "-", description: null, parent: null }));
  const events = extents.map((extent, document) => ({
    document,
    id: "e1",
    passage: { before: "", marked: [extent], after: "" },
    previous: "",
    extent,
    lemma: "",
    prominence: null,
    arguments: [],
  }));
  const all = articles.map((article) => ({ article, chain: article.chains[0]! }));
  const wordings = withWordings(new Map(), articles, events);
  return {
    ranked: rankConcepts(all.at(-1)!, { articles, concepts, decided: [] }, wordings),
    wordings: all.flatMap((each) => wordingsOf(wordings, each)),
  };
}

test("words that any sentence may have are no reason for an offer", () => {
  const { ranked } = cluster(["Bewoners hebben zich verzet tegen 7,5 procent", "Ze hebben zich met 7,5 ton vergist"]);
  expect(ranked[0]!.shared).toEqual(["7,5"]);
});

test("a rare word finds its concept at the far end of a large cluster", () => {
  const others = Array.from({ length: 200 }, () => "De raad vergadert");
  const { ranked } = cluster(["Een binnenschip ramt de brug", ...others, "De raad bespreekt het binnenschip"]);
  expect(ranked[0]).toMatchObject({ id: "c0", shared: ["binnenschip"] });
});

test("a new concept is labelled with a mention that can stand alone", () => {
  const { wordings } = cluster(["aanvaring", "nadat een schip de brug ramde", "de aanvaring van maandag"]);
  expect(labelFor(wordings)).toBe("De aanvaring van maandag");
});
