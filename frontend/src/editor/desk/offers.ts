/** Suggestions with their place in the text. */

import { wordsOf } from "../../annotation/chains";
import { byId } from "../../annotation/items";
import { anchorOf, type Annotation, type Span } from "../../annotation/record";
import { hull, inTextOrder, overlaps } from "../../annotation/span";
import type { Suggestion } from "../../annotation/suggestions";
import type { Focus } from "./view";

/** `event` and `mention` get the focus with it; `adds` lists the ids that it would bring in. */
export type Offer = Suggestion & { span: Span; event: string | null; mention: string | null; adds: readonly string[] };

export function focusOnOffer({ id, span: [start] }: Offer): Partial<Focus> {
  return { suggestion: id, caret: [start, start] };
}

/** In the order of the text. A link lies at its last member, where a reader first can judge it. */
export function placed(suggestions: readonly Suggestion[], record: Annotation): Offer[] {
  if (suggestions.length === 0) return [];
  const [events, mentions] = [byId(record.events), byId(record.mentions)];

  function place({ steps, layer, ...about }: Suggestion): Pick<Offer, "span" | "event" | "mention"> | undefined {
    const first = steps[0]!;
    if (first.type === "add_event") return { span: first.span, event: first.id, mention: null };
    if (first.type === "add_mention") {
      const attached = steps.flatMap((step) => (step.type === "attach_argument" ? step.event : []));
      return { span: first.span, event: attached[0] ?? null, mention: first.id };
    }
    if (first.type === "attach_argument")
      return { span: mentions.get(first.mention)!.span, event: first.event, mention: first.mention };
    if (first.type === "update_event")
      return { span: first.action?.[0] ?? anchorOf(events.get(first.id)!)[0]!, event: first.id, mention: null };
    const ofMentions = layer === "entity_coreference";
    const members = ofMentions
      ? about.mentions.map((id) => mentions.get(id)!)
      : about.events.map((id) => events.get(id)!);
    const last = members.sort(inTextOrder).at(-1);
    return (
      last && { span: hull(...wordsOf(last)), event: ofMentions ? null : last.id, mention: ofMentions ? last.id : null }
    );
  }

  /** The model takes a moment to see that a person has marked these words, or some of them, for that event. */
  function isTaken({ layer }: Suggestion, { span, event }: Pick<Offer, "span" | "event">): boolean {
    const held = (layer === "arguments" && events.get(event ?? "")?.arguments) || [];
    return held.some((id) => overlaps(mentions.get(id)!.span, span));
  }

  const offers = suggestions.flatMap((suggestion) => {
    const at = place(suggestion);
    const adds = suggestion.steps.flatMap((step) =>
      step.type === "add_event" || step.type === "add_mention" ? step.id : [],
    );
    return at && !isTaken(suggestion, at) ? { ...suggestion, ...at, adds } : [];
  });
  return offers.sort((one, other) => inTextOrder(one, other) || (other.score ?? 0) - (one.score ?? 0));
}
