/** Mirrors workflow/steps/groups.py. */

import { reopenFor, settle } from "./finishing";
import { mixed, swapped, without } from "./items";
import {
  type Annotation,
  type ComplexEvent,
  type EventChain,
  type Group,
  GROUP_PARTS,
  type GroupLayer,
  groupsOf,
  itemsOf,
  type Link,
  type LinkLayer,
  linksOf,
  membersOf,
  type Origin,
} from "./record";
import { Refusal } from "./refusal";

const EVENTS = "event_coreference";

export function join(record: Annotation, layer: GroupLayer, members: readonly string[], origin: Origin): Annotation {
  const wanted = new Set(inRecordOrder(record, layer, members));
  const groups = groupsOf(record, layer);
  const merged = groups.filter((group) => membersOf(layer, group).some((member) => wanted.has(member)));
  const everyone = new Set([...wanted, ...merged.flatMap((group) => membersOf(layer, group))]);
  if (everyone.size < 2 || (merged.length === 1 && membersOf(layer, merged[0]!).length === everyone.size))
    return record;
  const joined = merge(layer, merged, inRecordOrder(record, layer, [...everyone]), origin);
  record = withGroups(record, layer, [...groups.filter((group) => !merged.includes(group)), joined]);
  const links = linksOf(record, layer).filter((link) => !(everyone.has(link.source) && everyone.has(link.target)));
  record = withLinks(record, layer, links);
  if (layer === EVENTS && nameOf(layer, joined) !== null) {
    for (const event of membersOf(layer, joined)) record = settle(record, event, ["concepts"]);
  }
  return record;
}

export function splitOff(
  record: Annotation,
  layer: GroupLayer,
  members: readonly string[],
  origin: Origin,
): Annotation {
  const leaving = inRecordOrder(record, layer, members);
  if (layer === EVENTS) {
    const withConcept = new Set(record.event_chains.flatMap((chain) => (chain.concept === null ? [] : chain.events)));
    for (const event of leaving) if (withConcept.has(event)) record = reopenFor(record, event, ["concepts"]);
  }
  record = takeOut(record, layer, new Set(leaving), origin);
  if (leaving.length < 2) return record;
  return withGroups(record, layer, [...groupsOf(record, layer), newGroup(layer, leaving, null, origin)]);
}

export function forget(record: Annotation, layer: GroupLayer, member: string, origin: Origin): Annotation {
  const heir = groupMembers(record, layer, member).find((other) => other !== member);
  const links = linksOf(record, layer).flatMap((link) => {
    const ends = [link.source, link.target];
    if (!ends.includes(member)) return link;
    if (heir === undefined || ends.includes(heir)) return [];
    return link.source === member ? { ...link, source: heir } : { ...link, target: heir };
  });
  return takeOut(withLinks(record, layer, links), layer, new Set([member]), origin);
}

export function labelComplexEvent(record: Annotation, event: string, label: string | null): Annotation {
  const group = record.complex_events.find(({ events }) => events.includes(event));
  if (!group) throw new Refusal("gone");
  return { ...record, complex_events: swapped(record.complex_events, group, { ...group, label }) };
}

export function setConcept(record: Annotation, event: string, concept: string | null, origin: Origin): Annotation {
  inRecordOrder(record, EVENTS, [event]);
  const old = record.event_chains.find(({ events }) => events.includes(event));
  if ((old?.concept ?? null) === concept) return record;
  const next = old
    ? { ...old, concept, origin: mixed(old.origin, origin) }
    : newGroup(EVENTS, [event], concept, origin);
  const others = old ? without(record.event_chains, old) : record.event_chains;
  record = withGroups(record, EVENTS, saysSomething(EVENTS, next) ? [...others, next] : others);
  for (const member of membersOf(EVENTS, next))
    record = (concept === null ? reopenFor : settle)(record, member, ["concepts"]);
  const twin = concept !== null && others.find((chain) => chain.concept === concept);
  return twin ? join(record, EVENTS, [event, twin.events[0]!], origin) : record;
}

export function addLink(record: Annotation, layer: LinkLayer, link: Link): Annotation {
  if (groupMembers(record, layer, link.source).includes(link.target)) throw new Refusal("oneChain");
  record = removeLink(record, layer, link.source, link.target);
  return withLinks(record, layer, [...linksOf(record, layer), link]);
}

export function removeLink(record: Annotation, layer: LinkLayer, source: string, target: string): Annotation {
  inRecordOrder(record, layer, [source, target]);
  const [one, other] = [groupMembers(record, layer, source), groupMembers(record, layer, target)];
  const between = (from: string, to: string) => one.includes(from) && other.includes(to);
  const kept = linksOf(record, layer).filter(
    (link) => !between(link.source, link.target) && !between(link.target, link.source),
  );
  return withLinks(record, layer, kept);
}

/** The member's group, or the member alone. */
function groupMembers(record: Annotation, layer: GroupLayer, member: string): readonly string[] {
  const lists = groupsOf(record, layer).map((group) => membersOf(layer, group));
  return lists.find((members) => members.includes(member)) ?? [member];
}

/** An event chain's concept, or a complex event's label. */
export function nameOf(layer: GroupLayer, group: Group): string | null {
  if (layer === "entity_coreference") return null;
  return layer === EVENTS ? (group as EventChain).concept : (group as ComplexEvent).label;
}

function newGroup(layer: GroupLayer, members: readonly string[], name: string | null, origin: Origin): Group {
  if (layer === "entity_coreference") return { mentions: members, origin, score: null };
  const group = { events: members, origin, score: null };
  return layer === EVENTS ? { ...group, concept: name } : { ...group, label: name };
}

function merge(layer: GroupLayer, groups: readonly Group[], members: readonly string[], origin: Origin): Group {
  const names = new Set(groups.map((group) => nameOf(layer, group)).filter(Boolean));
  if (layer === EVENTS && names.size > 1) throw new Refusal("concepts");
  const joined = newGroup(layer, members, [...names][0] ?? null, mixed(origin, ...groups.map((group) => group.origin)));
  const withUnknownKeys = groups.find((group) => Object.keys(group).some((key) => !(key in joined)));
  return { ...withUnknownKeys, ...joined };
}

function takeOut(record: Annotation, layer: GroupLayer, leaving: ReadonlySet<string>, origin: Origin): Annotation {
  const field = layer === "entity_coreference" ? "mentions" : "events";
  const groups = groupsOf(record, layer).flatMap((group) => {
    const staying = membersOf(layer, group).filter((member) => !leaving.has(member));
    if (staying.length === membersOf(layer, group).length) return group;
    const rest = { ...group, origin: mixed(group.origin, origin), [field]: staying };
    return saysSomething(layer, rest) ? rest : [];
  });
  return withGroups(record, layer, groups);
}

function saysSomething(layer: GroupLayer, group: Group): boolean {
  return membersOf(layer, group).length >= (nameOf(layer, group) ? 1 : 2);
}

function inRecordOrder(record: Annotation, layer: GroupLayer, members: readonly string[]): string[] {
  const wanted = new Set(members);
  const found = itemsOf(record, layer).flatMap(({ id }) => (wanted.has(id) ? id : []));
  if (found.length < wanted.size) throw new Refusal("gone");
  return found;
}

function withLinks(record: Annotation, layer: GroupLayer, links: readonly Link[]): Annotation {
  if (layer === "complex_events") return record;
  return { ...record, [layer === EVENTS ? "event_links" : "entity_links"]: links };
}

function withGroups(record: Annotation, layer: GroupLayer, groups: readonly Group[]): Annotation {
  return { ...record, [GROUP_PARTS[layer]]: groups };
}
