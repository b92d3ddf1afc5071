/** A layer's groups as a reader meets them. */

import { nameOf } from "./groups";
import { byId } from "./items";
import {
  anchorOf,
  type Annotation,
  type Event,
  type GroupLayer,
  groupsOf,
  itemsOf,
  membersOf,
  type Mention,
  type Span,
} from "./record";
import { inTextOrder } from "./span";
import type { Text } from "./text";

export type Item = Event | Mention;

/** `number` counts from 1 in the order of the text, and is null for an item that stands alone. */
export type Chain = { number: number | null; members: readonly Item[]; name: string | null };

export class Chains {
  readonly numbered: readonly Chain[];
  private readonly byMember = new Map<string, Chain>();

  constructor(record: Annotation, layer: GroupLayer) {
    const items = byId(itemsOf(record, layer));
    const all = groupsOf(record, layer)
      .map((group): Chain => {
        const members = membersOf(layer, group).map((id) => items.get(id)!);
        return { number: null, members: members.sort(inTextOrder), name: nameOf(layer, group) };
      })
      .sort((one, other) => inTextOrder(one.members[0]!, other.members[0]!));
    this.numbered = all.filter(({ members }) => members.length > 1 || layer === "complex_events");
    this.numbered.forEach((chain, place) => (chain.number = place + 1));
    for (const chain of all) for (const { id } of chain.members) this.byMember.set(id, chain);
  }

  of(item: Item): Chain {
    return this.byMember.get(item.id) ?? { number: null, members: [item], name: null };
  }
}

/** The words that stand for an event or a mention. */
export function wordsOf(item: Item): readonly Span[] {
  return "action" in item ? anchorOf(item) : [item.span];
}

/** The sentences of a complex event's actions. Mirrors corpus/scope.py. */
export function scopeOf(text: Text, { members }: Chain): Span[] {
  const numbers = new Set<number>();
  for (const [start, end] of members.flatMap(wordsOf)) {
    for (let number = text.sentenceNumber(start); number <= text.sentenceNumber(end - 1); number++) numbers.add(number);
  }
  return [...numbers].sort((one, other) => one - other).flatMap((number) => text.sentences.slice(number - 1, number));
}
