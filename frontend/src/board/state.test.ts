import fc from "fast-check";
import { expect, test } from "vitest";

import { chainAfter, chainsOf, isWaiting, locate, placeOf, taxonomyOf } from "./reading";
import { applyEdit, type Board, boardOf, type Step } from "./state";
import { link, markAll } from "./steps";

const CONCEPTS = ["proces", "zitting", "vonnis"];
const EVENTS = ["e1", "e2", "e3"];

const start = boardOf({
  cluster: "proces",
  annotator: "noor",
  editable: true,
  version: 7,
  concepts: CONCEPTS.map((id) => ({ id, label: id, description: null, parent: id === "proces" ? null : "proces" })),
  articles: [1, 2].map((number) => ({
    number,
    title: "Vonnis",
    source: null,
    published: null,
    version: 1,
    finished: false,
    reopened: [],
    chains: EVENTS.map((event) => ({ events: [event], concept: null })),
  })),
  undo: ["eerder:0"],
  redo: [],
});

const take = (board: Board, step: Step) => applyEdit(board, { key: `k${board.version}`, step });
const after = (...steps: Step[]) => steps.reduce(take, start);
const give = (event: string, concept: string | null) => link({ document: 1, event }, concept);

test("two chains of one article that get the same concept become one", () => {
  const [article] = after(give("e3", "vonnis"), give("e1", "vonnis")).content.articles;
  expect(article!.chains).toEqual([
    { events: ["e1", "e3"], concept: "vonnis" },
    { events: ["e2"], concept: null },
  ]);
});

test("a whole that is merged into its own part leaves that part on top", () => {
  const { concepts } = after({ type: "merge_concepts", source: "proces", target: "zitting" }).content;
  expect(concepts.map(({ id, parent }) => [id, parent])).toEqual([
    ["zitting", null],
    ["vonnis", "zitting"],
  ]);
});

test("unlinking in a finished article reopens it for that chain alone", () => {
  const unlinked = after(give("e1", "vonnis"), markAll(start.content.articles, "finish_layers"), give("e1", null));
  const article = unlinked.content.articles[0]!;
  expect(article.chains.map((chain) => isWaiting(article, chain))).toEqual([true, false, false]);
  expect(take(unlinked, give("e1", "zitting")).content.articles[0]!.finished).toBe(true);
});

test("going from chain to chain crosses articles and comes round again", () => {
  const move = (document: number, event: string, direction: 1 | -1) =>
    placeOf(chainAfter(start.content, locate(start.content, { document, event }), direction)!);
  expect([move(1, "e3", 1), move(2, "e3", 1), move(1, "e1", -1), move(2, "e2", -1)]).toEqual([
    { document: 2, event: "e1" },
    { document: 1, event: "e1" },
    { document: 2, event: "e3" },
    { document: 2, event: "e1" },
  ]);
});

test("undoing a step from before loading asks for the server's content", () => {
  expect(after({ type: "undo", of: "eerder:0" })).toMatchObject({ outdated: true, undo: [], redo: [{ name: "k7:0" }] });
});

const concept = fc.constantFrom(...CONCEPTS);
const anyStep: fc.Arbitrary<Step> = fc.oneof(
  fc.tuple(fc.constantFrom(...EVENTS), fc.option(concept)).map(([event, id]) => give(event, id)),
  fc.record({ type: fc.constantFrom("add_concept", "update_concept"), id: concept, parent: fc.option(concept) }),
  fc.record({ type: fc.constant("merge_concepts"), source: concept, target: concept }),
  fc.record({ type: fc.constant("delete_concept"), id: concept }),
);

test("any run of steps keeps the taxonomy a forest that holds every linked chain, and can be undone", () => {
  fc.assert(
    fc.property(fc.array(anyStep, { maxLength: 20 }), (steps) => {
      let board = start;
      for (const step of steps) {
        try {
          board = take(board, step);
        } catch {
          continue;
        }
        const { concepts, articles } = board.content;
        const entries = [...taxonomyOf(concepts).values()];
        expect(entries).toHaveLength(concepts.length);
        expect(entries.flatMap((entry) => chainsOf(board.content, entry.concept.id))).toHaveLength(
          articles[0]!.chains.filter((chain) => chain.concept).length,
        );
      }
      while (board.undo.length > 1) board = take(board, { type: "undo", of: board.undo.at(-1)!.name });
      expect(board.content).toEqual(start.content);
    }),
    { numRuns: 300 },
  );
});
