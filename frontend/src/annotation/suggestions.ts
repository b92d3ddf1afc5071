/** What a model proposes, and whether it is still open. Mirrors workflow/overtaken.py. */

import { byId } from "./items";
import { type Field, isSet } from "./marking";
import { type Annotation, type GroupLayer, groupsOf, type Layer, membersOf } from "./record";
import type { RecordStep } from "./steps";

export type Reason = {
  kind: "context" | "action" | "time" | "place" | "participant" | "wording";
  text: string;
  item?: string | null;
};

/** `events` and `mentions` are the existing ones that it is about. */
export type Suggestion = {
  id: number;
  layer: Layer;
  score: number | null;
  events: readonly string[];
  mentions: readonly string[];
  reasons: readonly Reason[];
  steps: readonly RecordStep[];
};

/** Without those that a person has meanwhile done, or decided otherwise. */
export function stillOpen(suggestions: readonly Suggestion[], record: Annotation): Suggestion[] {
  if (suggestions.length === 0) return [];
  const [events, mentions] = [byId(record.events), byId(record.mentions)];
  const extents = new Set(record.events.map(({ span }) => `${span}`));
  const marked = new Set(record.mentions.map(({ span, role }) => `${span} ${role}`));
  const links = new Set(
    [...record.entity_links, ...record.event_links].map(({ source, target }) => `${source}\n${target}`),
  );
  const groupOf = (layer: GroupLayer) =>
    new Map(groupsOf(record, layer).flatMap((group) => membersOf(layer, group).map((member) => [member, group])));
  const groups = {
    entity_coreference: groupOf("entity_coreference"),
    event_coreference: groupOf("event_coreference"),
    complex_events: groupOf("complex_events"),
  };

  function isOvertaken(step: RecordStep): boolean {
    switch (step.type) {
      case "add_event":
        return events.has(step.id) || extents.has(`${step.span}`);
      case "update_event": {
        const { type: _type, id, span: _span, ...fields } = step;
        return (Object.keys(fields) as Field[]).some((field) => isSet(events.get(id)!, field));
      }
      case "add_mention":
        return mentions.has(step.id) || marked.has(`${step.span} ${step.role ?? null}`);
      case "attach_argument":
        return events.get(step.event)!.arguments.includes(step.mention);
      case "join":
        return new Set(step.members.map((member) => groups[step.layer].get(member) ?? member)).size < 2;
      case "add_link":
        return links.has(`${step.source}\n${step.target}`);
      default:
        return false;
    }
  }

  return suggestions.filter(
    (each) =>
      each.events.every((id) => events.has(id)) &&
      each.mentions.every((id) => mentions.has(id)) &&
      !isOvertaken(each.steps[0]!),
  );
}
