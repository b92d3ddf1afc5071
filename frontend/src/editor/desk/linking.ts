/** Pass 4: chains, typed links and complex events. */

import { type Item, wordsOf } from "../../annotation/chains";
import { itemsOf, type LinkLayer, type Span } from "../../annotation/record";
import { around, contains, inTextOrder, sameSpan } from "../../annotation/span";
import type { SimpleStep } from "../../annotation/steps";
import { freshId } from "../../saving/ids";
import { t } from "../messages";
import { type Desk, edit, kept } from "./desk";
import { type Focus, focusOn, type Outcome, type Relation } from "./view";

/** Side by side in one row, on AZERTY as on QWERTY. */
export const CANDIDATE_KEYS = ["R", "T", "Y", "U", "I", "O", "P"] as const;

const NEARBY_ITEMS = 150;
const SHORTEST_WORD = 4;
const STEM = 6;

export function focusOnItem(item: Item): Focus {
  return focusOn("action" in item ? { event: item.id } : { mention: item.id });
}

export function relationsOf({ view: { layer } }: Desk): Relation[] {
  if (layer === "complex_events") return ["same"];
  return layer === "entity_coreference" ? ["same", "part", "whole", "token"] : ["same", "part", "whole"];
}

/** Those under a word, an event whose action it is first. */
export function itemsAt({ record, view }: Desk, word: Span): Item[] {
  const items = around(itemsOf(record, view.layer), word);
  const isWord = (item: Item) => Number(wordsOf(item).some((span) => contains(span, word)));
  return items.sort((one, other) => isWord(other) - isWord(one));
}

/** Relates the item in focus to the chain of `other`. With `moveOn`, the next item gets the focus after a join. */
export function linkTo(desk: Desk, other: Item, moveOn: boolean): Outcome {
  const { item, chains, record, view } = desk;
  if (!item) return { view: focusOnItem(other) };
  if (chains.of(item).members.includes(other)) return { say: t("alreadyTogether") };
  if (view.relation === "same") {
    const next =
      moveOn &&
      itemsOf(record, view.layer)
        .toSorted(inTextOrder)
        .find((each) => inTextOrder(item, each) < 0);
    return edit(desk, [{ type: "join", layer: view.layer, members: [other.id, item.id] }], focusOnItem(next || item));
  }
  const [source, target] = view.relation === "whole" ? [other.id, item.id] : [item.id, other.id];
  const link = view.relation === "token" ? "type_token" : "part_whole";
  return edit(desk, [{ type: "add_link", layer: view.layer as LinkLayer, source, target, link }], focusOnItem(item));
}

/** One member then stands alone; several form a chain of their own. */
export function splitOff(desk: Desk, members: readonly string[]): Outcome {
  return edit(desk, [{ type: "split_off", layer: desk.view.layer, members }], kept(desk));
}

/** A mention that is no event's argument. */
export function addMention(desk: Desk, span: Span): Outcome {
  const existing = desk.record.mentions.find((mention) => sameSpan(mention.span, span));
  if (existing) return { view: focusOnItem(existing) };
  const step: SimpleStep = { type: "add_mention", id: freshId("m"), span };
  return edit(desk, [step], focusOn({ mention: step.id, caret: span }));
}

/** The chains that the item in focus most likely belongs to, each as its best-fitting member. */
export function candidates({ item, chains, offers, record, text, view }: Desk): Item[] {
  if (!item) return [];
  const stemsOf = (each: Item) => {
    const words = wordsOf(each).flatMap((span) =>
      text
        .quote([span], 200)
        .toLowerCase()
        .split(/[^\p{L}\p{N}]+/u),
    );
    const long = words.filter((word) => word.length >= SHORTEST_WORD);
    return long.length > 0 ? long.flatMap((word) => [word.slice(0, STEM), word.slice(-STEM)]) : words.slice(-1);
  };
  const stems = new Set(stemsOf(item));
  const suggested = new Set(
    offers
      .map((offer) => [...offer.events, ...offer.mentions])
      .filter((ids) => ids.includes(item.id))
      .flat(),
  );
  const distance = (other: Item) => Math.abs(other.span[0] - item.span[0]);
  const fit = (other: Item) => {
    const shared = stemsOf(other).map((stem) => Number(stems.has(stem)));
    const wording = shared.reduce((sum, each) => sum + each, 0) / Math.max(shared.length, 1);
    const nearness = (inTextOrder(other, item) < 0 ? 1.5 : 0.5) / (1 + distance(other) / 400);
    const established = chains.of(other).number === null ? 0 : 1;
    return (
      10 * Number(suggested.has(other.id)) +
      3 * wording +
      Math.sign(wording) +
      kinship(item, other) +
      nearness +
      established
    );
  };
  const own = chains.of(item).members;
  const others = itemsOf(record, view.layer).filter((other) => !own.includes(other));
  const nearby = others.sort((one, other) => distance(one) - distance(other)).slice(0, NEARBY_ITEMS);
  const ranked = nearby.map((other) => ({ other, score: fit(other) })).sort((one, other) => other.score - one.score);
  const best = new Map<Item, Item>();
  for (const { other } of ranked) {
    const first = chains.of(other).members[0]!;
    if (!best.has(first)) best.set(first, other);
  }
  return [...best.values()].slice(0, CANDIDATE_KEYS.length);
}

function kinship(item: Item, other: Item): number {
  if ("action" in item) return item.prominence === "main" && "action" in other && other.prominence === "main" ? 2 : 0;
  if ("action" in other || !item.role || !other.role) return 0;
  if (item.role === other.role) return 2;
  return item.role === "time" || other.role === "time" ? -4 : 0;
}
