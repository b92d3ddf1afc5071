/** Steps, changes and labels in words. */

import { type Item, wordsOf } from "../annotation/chains";
import { byId } from "../annotation/items";
import type { Change, Logged } from "../annotation/log";
import type {
  Annotation,
  ComplexEvent,
  EntityChain,
  Event,
  EventChain,
  Mention,
  Note,
  Part,
} from "../annotation/record";
import type { EventFields, SimpleStep, Step } from "../annotation/steps";
import type { Text } from "../annotation/text";
import { layerName } from "../i18n/layers";
import { choiceOf, VALUES } from "./desk/labels";
import { t } from "./messages";

const MOST_NAMED = 3;

export function nameOfRole(mention: Partial<Pick<Mention, "role" | "subtype">>, short = false): string {
  const name =
    choiceOf(mention)?.name ?? (mention.role === "human" || mention.role === "nonhuman" ? mention.role : "noRole");
  return t(short ? `tag.${name}` : `role.${name}`);
}

export function namesOfValues(fields: EventFields): string[] {
  return VALUES.filter(({ property, value }) => fields[property] === value).map(({ name }) => t(`value.${name}`));
}

export function quoteOf(text: Text, item: Item, longest?: number): string {
  return text.quote(wordsOf(item), longest);
}

function acceptedIn(step: Step): number {
  return step.type === "together" ? step.steps.filter(({ type }) => type === "accept_suggestion").length : 0;
}

export function nameOfStep(step: Step): string {
  if (step.type === "together") {
    const accepted = acceptedIn(step);
    const main = step.steps.find(({ type }) => type === "attach_argument") ?? step.steps[0]!;
    return accepted > 1 ? t("acceptedMany", { count: accepted }) : nameOfStep(main);
  }
  if (step.type === "restore") return t("step.restore", { version: step.version });
  if (step.type === "finish_layers" || step.type === "reopen_layers") {
    return t(`step.${step.type}`, { layers: step.layers.map((layer) => layerName(layer).toLowerCase()).join(", ") });
  }
  if (step.type !== "update_event") return t(`step.${step.type}`);
  if (step.span) return t("step.resize");
  if ("action" in step) return t("step.action");
  const values = namesOfValues(step).join(", ");
  return values ? t("step.values", { values }) : t("step.update_event");
}

function nameOfOutside({ type }: { type: string }): string {
  return t(/^(in_document|together|delete_concept|merge_concepts)$/.test(type) ? "step.board" : "step.outside");
}

/** The step that an undo or redo goes back to. */
function original(change: Change, { changes }: Logged): Change {
  while (change.reverts) change = changes.find(({ name }) => name === change.reverts)!;
  return change;
}

function touched<Each>({ patch }: Change, wanted: Part): Each[] {
  return patch.flatMap(({ part, added, removed }) =>
    part === wanted ? [...added, ...removed].map(([, item]) => item as Each) : [],
  );
}

/** The event and the mention that a change is about, as far as it has them. */
export function subjectOf(change: Change, state: Logged): { event: string | null; mention: string | null } {
  const { step } = original(change, state);
  const first = (step.type === "together" ? step.steps[0] : step) as SimpleStep;
  const member = "members" in first ? first.members.at(-1) : "source" in first ? first.source : undefined;
  const ofMentions = "layer" in first && first.layer === "entity_coreference";
  return {
    event: touched<Event>(change, "events")[0]?.id ?? (ofMentions ? null : member) ?? null,
    mention: touched<Mention>(change, "mentions")[0]?.id ?? (ofMentions ? member : null) ?? null,
  };
}

/** The step and the words that it is about. An undo is described as what it took back. */
export function describe(change: Change, { text, state }: { text: Text; state: Logged }): string {
  const source = original(change, state);
  const name = source.kind === "outside" ? nameOfOutside(source.step) : nameOfStep(source.step);
  if (source.step.type === "restore" || acceptedIn(source.step) > 1) return name;
  const quotes = itemsNamed(source, state.record).map((item) => quoteOf(text, item, 50));
  const words =
    quotes.length > 0
      ? quotes
      : touched<Note>(source, "notes")
          .slice(0, 1)
          .map((note) => note.text);
  return words.length > 0 ? `${name}: ${words.map((each) => `‘${each}’`).join(", ")}` : name;
}

/** The one item that a change made, altered or removed, or else the members that it linked, if those still exist. */
function itemsNamed(change: Change, record: Annotation): Item[] {
  const [event] = touched<Event>(change, "events");
  const [mention] = touched<Mention>(change, "mentions");
  const isNewEvent = change.patch.some(({ part, removed }) => part === "events" && removed.length === 0);
  const item = isNewEvent || change.step.type.endsWith("_event") ? event : (mention ?? event);
  if (item) return [item];
  const { step } = change;
  const entityChains = touched<EntityChain>(change, "entity_chains");
  const groups = [...touched<EventChain>(change, "event_chains"), ...touched<ComplexEvent>(change, "complex_events")];
  const grouped = entityChains[0]?.mentions ?? groups[0]?.events ?? [];
  const ids = "members" in step ? step.members : "source" in step ? [step.source, step.target] : grouped;
  const ofMentions = "layer" in step ? step.layer === "entity_coreference" : entityChains.length > 0;
  const items = byId<Item>(ofMentions ? record.mentions : record.events);
  return ids.slice(0, MOST_NAMED).flatMap((id) => items.get(id) ?? []);
}
