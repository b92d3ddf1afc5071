import { byId, equal } from "../../annotation/items";
import { type Annotation, GROUP_PARTS, type Layer, type Part, type Span } from "../../annotation/record";
import type { RecordStep } from "../../annotation/steps";
import type { Language } from "../../i18n/language";
import { type Pass, passOf } from "./passes";

export type Hint = {
  id: string;
  rule: string;
  layer: Layer;
  events: readonly string[];
  mentions: readonly string[];
  span: Span | null;
  message: Record<Language, string>;
  fix_label: Record<Language, string> | null;
  fix: readonly RecordStep[];
};

/** Hints in these layers rest on more than the items that they name. */
const CONTEXTS: Partial<Record<Layer, Part>> = { ...GROUP_PARTS, prominence: "events" };

/** A hint about something that has changed since waits for the server's next word: its fix might now do harm. */
export function stillValid(hints: readonly Hint[], hinted: Annotation, record: Annotation): readonly Hint[] {
  if (hints.length === 0 || hinted === record) return hints;
  const unchanged = (part: "events" | "mentions") => {
    const [then, now] = [byId<{ id: string }>(hinted[part]), byId<{ id: string }>(record[part])];
    return (id: string) => equal(then.get(id), now.get(id));
  };
  const [sameEvent, sameMention] = [unchanged("events"), unchanged("mentions")];
  const sameContext = (layer: Layer) => {
    const part = CONTEXTS[layer];
    return !part || equal(hinted[part], record[part]);
  };
  return hints.filter(
    (hint) =>
      !record.dismissed_hints.includes(hint.id) &&
      hint.events.every(sameEvent) &&
      hint.mentions.every(sameMention) &&
      sameContext(hint.layer),
  );
}

/** A hint shows from its own pass on. That an action is missing is no news in the pass that adds them. */
export function isDue(hint: Hint, pass: Pass): boolean {
  return passOf(hint.layer) + (hint.rule === "no_action" ? 1 : 0) <= pass;
}
