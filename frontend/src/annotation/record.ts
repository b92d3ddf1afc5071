/** The record, as corpus/record.py defines it. Spans are half-open and count code points. */

export const LAYERS = [
  "extents",
  "actions",
  "prominence",
  "sentiment",
  "realis",
  "arguments",
  "entity_coreference",
  "event_coreference",
  "complex_events",
  "concepts",
] as const;
export const PROPERTIES = ["prominence", "sentiment", "realis"] as const;

export type Layer = (typeof LAYERS)[number];
export type Property = (typeof PROPERTIES)[number];
export type LinkLayer = "entity_coreference" | "event_coreference";
export type GroupLayer = LinkLayer | "complex_events";
export type Role = "time" | "location" | "human" | "nonhuman";
export type Subtype = "per" | "org" | "loc" | "named" | "nominal";
export type LinkType = "part_whole" | "type_token";
export type Origin = "manual" | "accepted" | "edited" | "model";
export type Span = readonly [start: number, end: number];

export const SUBTYPES: Record<Role, readonly Subtype[]> = {
  time: [],
  location: [],
  human: ["per", "org", "loc", "nominal"],
  nonhuman: ["named", "nominal"],
};

type Made = { origin: Origin; score: number | null };

export type Event = Made & {
  id: string;
  span: Span;
  action: readonly Span[];
  prominence: "main" | "background" | null;
  sentiment: "positive" | "negative" | "neutral" | "conflict" | null;
  realis: "positive" | "negative" | null;
  arguments: readonly string[];
};
export type Mention = Made & {
  id: string;
  span: Span;
  role: Role | null;
  subtype: Subtype | null;
  event: string | null;
};
export type EntityChain = Made & { mentions: readonly string[] };
export type EventChain = Made & { events: readonly string[]; concept: string | null };
export type ComplexEvent = Made & { events: readonly string[]; label: string | null };
export type Group = EntityChain | EventChain | ComplexEvent;
export type Link = Made & { source: string; target: string; type: LinkType };
export type Note = { id: string; text: string; span: Span | null };
export type Reopened = { layer: Layer; item: string };

/** The parts of a record that steps change. Items may carry keys that mean nothing to us; those stay. */
export type Annotation = {
  events: readonly Event[];
  mentions: readonly Mention[];
  entity_chains: readonly EntityChain[];
  entity_links: readonly Link[];
  event_chains: readonly EventChain[];
  event_links: readonly Link[];
  complex_events: readonly ComplexEvent[];
  notes: readonly Note[];
  layers: readonly Layer[];
  reopened: readonly Reopened[];
  dismissed_hints: readonly string[];
};
export type Part = keyof Annotation;

const BLANK: Annotation = {
  events: [],
  mentions: [],
  entity_chains: [],
  entity_links: [],
  event_chains: [],
  event_links: [],
  complex_events: [],
  notes: [],
  layers: [],
  reopened: [],
  dismissed_hints: [],
};
export const PARTS = Object.keys(BLANK) as Part[];
export const GROUP_PARTS = {
  entity_coreference: "entity_chains",
  event_coreference: "event_chains",
  complex_events: "complex_events",
} as const;

/** The annotation in a record from the API. A complex event's `scope` is derived, and would go stale. */
export function annotationOf(record: object): Annotation {
  const given = record as Omit<Annotation, "complex_events"> & {
    complex_events: (ComplexEvent & { scope?: unknown })[];
  };
  const parts = PARTS.reduce((picked, part) => ({ ...picked, [part]: given[part] }), BLANK);
  return { ...parts, complex_events: given.complex_events.map(({ scope: _scope, ...group }) => group) };
}

export function groupsOf(record: Annotation, layer: GroupLayer): readonly Group[] {
  return record[GROUP_PARTS[layer]];
}

export function membersOf(layer: GroupLayer, group: Group): readonly string[] {
  return layer === "entity_coreference" ? (group as EntityChain).mentions : (group as EventChain).events;
}

export function linksOf(record: Annotation, layer: GroupLayer): readonly Link[] {
  if (layer === "complex_events") return [];
  return layer === "entity_coreference" ? record.entity_links : record.event_links;
}

export function itemsOf(record: Annotation, layer: GroupLayer): readonly (Event | Mention)[] {
  return layer === "entity_coreference" ? record.mentions : record.events;
}

/** The words that stand for an event: its action or, until it has one, its extent. */
export function anchorOf(event: Event): readonly Span[] {
  return event.action.length > 0 ? event.action : [event.span];
}
