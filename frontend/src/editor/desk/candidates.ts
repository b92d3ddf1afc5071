/** The chains that the item in focus most likely belongs to, for the keys of pass 4. */

import { type Item, wordsOf } from "../../annotation/chains";
import { type Annotation, itemsOf } from "../../annotation/record";
import { remembered } from "../../annotation/remembered";
import { hull, inTextOrder, overlaps } from "../../annotation/span";
import type { Text } from "../../annotation/text";
import type { Desk } from "./desk";

/** Side by side in one row, on AZERTY as on QWERTY. */
export const CANDIDATE_KEYS = ["R", "T", "Y", "U", "I", "O", "P"] as const;

const NEARBY_ITEMS = 150;
const SHORTEST_WORD = 4;
const STEM = 6;

const rankedIn = remembered<Annotation, Map<string, Item[]>>(() => new Map());

/** They stay as they are until the next step: a suggestion that comes late must not change what a key means. */
export function candidates(desk: Desk): Item[] {
  const { item, record, view, editable } = desk;
  if (!item || !editable || (view.selection && view.pointed)) return [];
  const [known, key] = [rankedIn(record), `${view.layer} ${item.id}`];
  return known.get(key) ?? known.set(key, rank(item, desk)).get(key)!;
}

const stemsIn = remembered((text: Text) =>
  remembered((item: Item) => {
    const words = wordsOf(item).flatMap((span) =>
      text
        .quote([span], 200)
        .toLowerCase()
        .split(/[^\p{L}\p{N}]+/u),
    );
    const long = words.filter((word) => word.length >= SHORTEST_WORD);
    return long.length > 0 ? long.flatMap((word) => [word.slice(0, STEM), word.slice(-STEM)]) : words.slice(-1);
  }),
);

/** Each chain as its best-fitting member. */
function rank(item: Item, { chains, offers, record, text, view }: Desk): Item[] {
  const stemsOf = stemsIn(text);
  const ownWords = hull(...wordsOf(item));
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
    // Words that lie inside the item are its own, and say nothing.
    const isNested = wordsOf(other).some((span) => overlaps(span, ownWords));
    const wording = isNested ? 0 : shared.reduce((sum, each) => sum + each, 0) / Math.max(shared.length, 1);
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
