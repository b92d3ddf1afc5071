/** What makes an annotation meaningless. Mirrors `validate_annotation` in corpus/validation.py. */

import { type Annotation, type GroupLayer, groupsOf, linksOf, membersOf, type Span, SUBTYPES } from "./record";
import { Refusal } from "./refusal";
import { contains } from "./span";

const MAX_ANNOTATIONS = 20_000;

export function validate(record: Annotation, length: number) {
  if (record.events.length + record.mentions.length + record.notes.length > MAX_ANNOTATIONS)
    throw new Refusal("tooMany");
  const events = idsOf(record.events);
  const mentions = idsOf(record.mentions);
  idsOf(record.notes);
  const checkSpan = ([start, end]: Span) => {
    if (start < 0 || start >= end || end > length) throw new Refusal("span");
  };
  for (const event of record.events) {
    checkSpan(event.span);
    event.action.forEach(checkSpan);
    if (!event.action.every((fragment) => contains(event.span, fragment))) throw new Refusal("actionOutside");
    checkExist(event.arguments, mentions);
  }
  for (const { span, role, subtype, event } of record.mentions) {
    checkSpan(span);
    if (role && subtype && !SUBTYPES[role].includes(subtype)) throw new Refusal("subtype");
    if (event !== null) checkExist([event], events);
  }
  for (const { span } of record.notes) if (span) checkSpan(span);
  checkGroups(record, "entity_coreference", mentions);
  checkGroups(record, "event_coreference", events);
  checkGroups(record, "complex_events", events);
  if (record.event_links.some((link) => link.type !== "part_whole")) throw new Refusal("eventLink");
  const concepts = record.event_chains.flatMap(({ concept }) => concept ?? []);
  if (new Set(concepts).size < concepts.length) throw new Refusal("later");
  for (const { layer, item } of record.reopened) {
    checkExist([item], layer === "entity_coreference" ? mentions : events);
    if (record.layers.includes(layer)) throw new Refusal("later");
  }
}

function idsOf(items: readonly { id: string }[]): Set<string> {
  const ids = new Set(items.map(({ id }) => id));
  if (ids.size < items.length) throw new Refusal("exists");
  return ids;
}

function checkExist(named: readonly string[], ids: ReadonlySet<string>) {
  if (!named.every((id) => ids.has(id))) throw new Refusal("gone");
}

function checkGroups(record: Annotation, layer: GroupLayer, ids: ReadonlySet<string>) {
  const chainOf = new Map<string, string>();
  for (const group of groupsOf(record, layer)) {
    const members = membersOf(layer, group);
    checkExist(members, ids);
    for (const member of members) {
      if (chainOf.has(member)) throw new Refusal("twice");
      chainOf.set(member, members[0]!);
    }
  }
  const wholes = new Map<string, string[]>();
  for (const { source, target, type } of linksOf(record, layer)) {
    checkExist([source, target], ids);
    if (source === target) throw new Refusal("cycle");
    const part = chainOf.get(source) ?? source;
    if (type === "part_whole") wholes.set(part, [...(wholes.get(part) ?? []), chainOf.get(target) ?? target]);
  }
  checkAcyclic(wholes);
}

/** Takes away what has no parts, again and again. Only a cycle is left over. */
function checkAcyclic(wholes: ReadonlyMap<string, readonly string[]>) {
  const partCounts = new Map<string, number>();
  for (const whole of [...wholes.values()].flat()) partCounts.set(whole, (partCounts.get(whole) ?? 0) + 1);
  const free = [...wholes.keys()].filter((part) => !partCounts.has(part));
  for (const part of free) {
    for (const whole of wholes.get(part) ?? []) {
      partCounts.set(whole, partCounts.get(whole)! - 1);
      if (partCounts.get(whole) === 0) free.push(whole);
    }
  }
  if ([...partCounts.values()].some((count) => count > 0)) throw new Refusal("cycle");
}
