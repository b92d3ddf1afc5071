/** Steps, changes and labels in words. */

import { type Item, wordsOf } from "../annotation/chains";
import type { Change, Logged } from "../annotation/log";
import { type Event, type Mention, type Note, type Part, PROPERTIES } from "../annotation/record";
import type { EventFields, SimpleStep, Step } from "../annotation/steps";
import type { Text } from "../annotation/text";
import { choiceOf, VALUES } from "./desk/labels";
import { t } from "./messages";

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

export function nameOfStep(step: Step): string {
  if (step.type === "together") {
    const accepted = step.steps.filter(({ type }) => type === "accept_suggestion").length;
    return accepted > 1 ? t("acceptedMany", { count: accepted }) : nameOfStep(step.steps[0]!);
  }
  if (step.type === "restore") return t("step.restore", { version: step.version });
  if (step.type === "finish_layers" || step.type === "reopen_layers") {
    return t(`step.${step.type}`, { layers: step.layers.map((layer) => t(`layer.${layer}`)).join(", ") });
  }
  if (step.type !== "update_event") return t(`step.${step.type}`);
  if (step.span) return t("step.resize");
  const changed = PROPERTIES.some((property) => step[property]);
  return "action" in step
    ? t("step.action")
    : changed
      ? t("step.values", { values: namesOfValues(step).join(", ") })
      : t("step.update_event");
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
  const name = source.kind === "outside" ? t("step.outside") : nameOfStep(source.step);
  if (source.step.type === "restore") return name;
  const { event, mention } = subjectOf(source, state);
  const [events, mentions] = [touched<Event>(source, "events"), touched<Mention>(source, "mentions")];
  const aboutEvent = source.step.type.endsWith("_event") || mentions.length === 0;
  const item: Item | undefined =
    (aboutEvent ? events[0] : mentions[0]) ??
    state.record.mentions.find(({ id }) => id === mention) ??
    state.record.events.find(({ id }) => id === event);
  const words = item ? quoteOf(text, item, 50) : touched<Note>(source, "notes")[0]?.text;
  return words ? `${name}: ‘${words}’` : name;
}
