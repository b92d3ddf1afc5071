import type { Origin } from "./record";
import { Refusal } from "./refusal";

export function find<Item extends { id: string }>(items: readonly Item[], id: string): Item {
  const found = items.find((item) => item.id === id);
  if (!found) throw new Refusal("gone");
  return found;
}

export function byId<Item extends { id: string }>(items: readonly Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.id, item]));
}

export function swapped<Item>(items: readonly Item[], old: Item, next: Item): Item[] {
  return items.map((item) => (item === old ? next : item));
}

export function without<Item>(items: readonly Item[], old: Item): Item[] {
  return items.filter((item) => item !== old);
}

/** What a person and a model both had a hand in is `edited`. */
export function mixed(first: Origin, ...others: Origin[]): Origin {
  return others.every((origin) => origin === first) ? first : "edited";
}

/** Equality of JSON values. */
export function equal(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return false;
  if (Array.isArray(one) && Array.isArray(other))
    return one.length === other.length && one.every((value, place) => equal(value, other[place]));
  const keys = Object.keys(one) as (keyof object)[];
  return keys.length === Object.keys(other).length && keys.every((key) => equal(one[key], other[key]));
}
