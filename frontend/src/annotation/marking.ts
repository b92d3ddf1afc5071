/** Steps on events, mentions and arguments. Mirrors workflow/steps/spans.py. */

import { reopenFor, settle } from "./finishing";
import { forget } from "./groups";
import { equal, find, mixed, swapped, without } from "./items";
import {
  type Annotation,
  type Event,
  type Layer,
  LAYERS,
  type Mention,
  type Origin,
  PROPERTIES,
  type Span,
  SUBTYPES,
} from "./record";
import { Refusal } from "./refusal";
import { sameSpan } from "./span";
import type { EventFields, MentionFields } from "./steps";

const FIELDS = ["action", ...PROPERTIES] as const;
const RELATION_LAYERS: Layer[] = ["arguments", "event_coreference", "complex_events", "concepts"];

export type Field = (typeof FIELDS)[number];

export function isSet(event: Event, field: Field): boolean {
  return field === "action" ? event.action.length > 0 : event[field] !== null;
}

export function unsetFields(event: Event): Field[] {
  return FIELDS.filter((field) => !isSet(event, field));
}

function layerOf(field: Field): Layer {
  return field === "action" ? "actions" : field;
}

export function addEvent(
  record: Annotation,
  given: Pick<Event, "id" | "span"> & EventFields,
  origin: Origin,
): Annotation {
  if (record.events.some(({ id }) => id === given.id)) throw new Refusal("exists");
  const unset = { prominence: null, sentiment: null, realis: null };
  const event = withFields({ ...unset, ...given, action: [], arguments: [], origin, score: null }, given);
  const layers = [...unsetFields(event).map(layerOf), ...RELATION_LAYERS];
  return reopenFor(tied({ ...record, events: [...record.events, event] }, event.span, origin), event.id, layers);
}

export function updateEvent(record: Annotation, given: { id: string } & EventFields, origin: Origin): Annotation {
  const old = find(record.events, given.id);
  const next = withFields(old, given);
  if (equal(next, old)) return record;
  record = { ...record, events: swapped(record.events, old, { ...next, origin: mixed(old.origin, origin) }) };
  if (!sameSpan(next.span, old.span)) {
    record = {
      ...record,
      mentions: record.mentions.map((each) => (each.event === next.id ? { ...each, span: next.span } : each)),
    };
  }
  for (const field of FIELDS) {
    if (!equal(next[field], old[field]))
      record = (isSet(next, field) ? settle : reopenFor)(record, next.id, [layerOf(field)]);
  }
  return record;
}

export function deleteEvent(record: Annotation, id: string, origin: Origin): Annotation {
  const event = find(record.events, id);
  record = forget(forget(record, "event_coreference", id, origin), "complex_events", id, origin);
  record = {
    ...record,
    events: without(record.events, event),
    mentions: record.mentions.map((each) => (each.event === id ? { ...each, event: null } : each)),
  };
  record = settle(record, id, without(LAYERS, "entity_coreference"));
  const held = new Set([
    ...record.events.flatMap((other) => other.arguments),
    ...record.entity_chains.flatMap((chain) => chain.mentions),
    ...record.entity_links.flatMap((link) => [link.source, link.target]),
  ]);
  for (const argument of event.arguments) if (!held.has(argument)) record = deleteMention(record, argument, origin);
  return record;
}

export function addMention(
  record: Annotation,
  given: Pick<Mention, "id" | "span"> & MentionFields,
  origin: Origin,
): Annotation {
  if (record.mentions.some(({ id }) => id === given.id)) throw new Refusal("exists");
  const mention = withSpanOfItsEvent(record, { role: null, subtype: null, event: null, ...given, origin, score: null });
  record = { ...record, mentions: [...record.mentions, mention] };
  return reopenFor(tied(record, mention.span, origin), mention.id, ["entity_coreference"]);
}

export function updateMention(record: Annotation, given: { id: string } & MentionFields, origin: Origin): Annotation {
  const old = find(record.mentions, given.id);
  let next = { ...old, ...given };
  if (!("subtype" in given) && next.role && !SUBTYPES[next.role].includes(next.subtype!))
    next = { ...next, subtype: null };
  if (next.event !== old.event) next = withSpanOfItsEvent(record, next);
  if (equal(next, old)) return record;
  record = { ...record, mentions: swapped(record.mentions, old, { ...next, origin: mixed(old.origin, origin) }) };
  if (next.event === null || sameSpan(next.span, old.span)) return record;
  return updateEvent(record, { id: next.event, span: next.span }, origin);
}

export function deleteMention(record: Annotation, id: string, origin: Origin): Annotation {
  const mention = find(record.mentions, id);
  record = forget(record, "entity_coreference", id, origin);
  record = {
    ...record,
    mentions: without(record.mentions, mention),
    events: record.events.map((event) => detached(event, id)),
  };
  return settle(record, id, ["entity_coreference"]);
}

export function attachArgument(record: Annotation, eventId: string, mentionId: string): Annotation {
  const event = find(record.events, eventId);
  if (event.arguments.includes(find(record.mentions, mentionId).id)) return record;
  return { ...record, events: swapped(record.events, event, { ...event, arguments: [...event.arguments, mentionId] }) };
}

export function detachArgument(record: Annotation, eventId: string, mentionId: string): Annotation {
  const event = find(record.events, eventId);
  return { ...record, events: swapped(record.events, event, detached(event, find(record.mentions, mentionId).id)) };
}

function withFields(event: Event, { action = event.action, ...fields }: EventFields): Event {
  if (action === event.action) return { ...event, ...fields };
  const sorted = (action ?? []).toSorted((one, other) => one[0] - other[0] || one[1] - other[1]);
  return { ...event, ...fields, action: sorted.filter((span, place) => !equal(span, sorted[place - 1])) };
}

function tied(record: Annotation, span: Span, origin: Origin): Annotation {
  const event = origin === "accepted" && record.events.find((each) => sameSpan(each.span, span));
  if (!event) return record;
  const isIt = (each: Mention) => sameSpan(each.span, span) && each.role === "nonhuman" && each.event === null;
  return { ...record, mentions: record.mentions.map((each) => (isIt(each) ? { ...each, event: event.id } : each)) };
}

function detached(event: Event, mention: string): Event {
  return event.arguments.includes(mention) ? { ...event, arguments: without(event.arguments, mention) } : event;
}

function withSpanOfItsEvent(record: Annotation, mention: Mention): Mention {
  return mention.event === null ? mention : { ...mention, span: find(record.events, mention.event).span };
}
