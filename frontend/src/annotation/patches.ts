/** What a step changed, in a form that can be taken back. Mirrors workflow/steps/patches.py. */

import { equal } from "./items";
import { type Annotation, type Part, PARTS } from "./record";
import { Refusal } from "./refusal";

type Placed = readonly [index: number, item: unknown];
export type Patch = readonly { part: Part; removed: readonly Placed[]; added: readonly Placed[] }[];

/** Steps leave untouched items as the same objects and in the same order, so identity is enough. */
export function difference(before: Annotation, after: Annotation): Patch {
  return PARTS.flatMap((part) => {
    const [old, next] = [before[part], after[part]];
    return equal(old, next) ? [] : { part, removed: missing(old, next), added: missing(next, old) };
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

function missing(items: readonly unknown[], others: readonly unknown[]): Placed[] {
  const present = new Set(others);
  const placed: Placed[] = [];
  items.forEach((item, index) => present.has(item) || placed.push([index, item]));
  return placed;
}
