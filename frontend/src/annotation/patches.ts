/** What a step changed, in a form that can be taken back. Mirrors workflow/steps/patches.py. */

import { equal } from "./items";
import { type Annotation, type Part, PARTS } from "./record";
import { Refusal } from "./refusal";

type Placed = readonly [index: number, item: unknown];
export type Patch = readonly { part: Part; removed: readonly Placed[]; added: readonly Placed[] }[];

/** Steps leave untouched items as the same objects, so identity is enough. */
export function difference(before: Annotation, after: Annotation): Patch {
  return PARTS.flatMap((part) => {
    const [old, next] = [before[part], after[part]];
    if (equal(old, next)) return [];
    const kept = keptInOrder(old, next);
    return { part, removed: missing(old, kept), added: missing(next, kept) };
  });
}

export function revert(record: Annotation, patch: Patch): Annotation {
  for (const { part, removed, added } of patch) {
    const items: unknown[] = [...record[part]];
    for (const [index, item] of added.toReversed()) {
      const place = equal(items[index], item) ? index : items.findIndex((other) => equal(other, item));
      if (place < 0) throw new Refusal("later");
      items.splice(place, 1);
    }
    for (const [index, item] of removed) {
      if (typeof item !== "string") items.splice(index, 0, { ...(item as object) });
      else if (!items.includes(item)) items.splice(index, 0, item);
    }
    record = { ...record, [part]: items };
  }
  return record;
}

function keptInOrder(old: readonly unknown[], next: readonly unknown[]): Set<unknown> {
  const places = new Map(old.map((item, place) => [item, place]));
  const kept = new Set();
  let last = -1;
  for (const item of next) {
    const place = places.get(item) ?? -1;
    if (place <= last) continue;
    kept.add(item);
    last = place;
  }
  return kept;
}

function missing(items: readonly unknown[], kept: Set<unknown>): Placed[] {
  const placed: Placed[] = [];
  items.forEach((item, index) => kept.has(item) || placed.push([index, item]));
  return placed;
}
