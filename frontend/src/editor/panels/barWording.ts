/** What the bar under the text says of the pass, and of a suggestion. */

import type { Item } from "../../annotation/chains";
import { byId } from "../../annotation/items";
import { unsetFields } from "../../annotation/marking";
import type { RecordStep } from "../../annotation/steps";
import { nameOfRole, namesOfValues, quoteOf } from "../describing";
import type { Desk } from "../desk/desk";
import type { Offer } from "../desk/offers";
import { t } from "../messages";

const MOST_LOCATED = 3;

export function tallyOf({ view, chains, state: { record } }: Desk): string {
  const count = record.events.length;
  if (view.pass === 1) return t("tally.events", { count });
  if (view.pass === 2)
    return t("tally.complete", {
      count,
      complete: record.events.filter((event) => unsetFields(event).length === 0).length,
    });
  if (view.pass === 3) return t("tally.arguments", { count: record.events.flatMap((event) => event.arguments).length });
  return t(view.layer === "complex_events" ? "tally.complex" : "tally.chains", { count: chains.numbered.length });
}

export function summaryOf({ text, record }: Desk, { steps, layer }: Offer): string {
  const [events, mentions] = [byId(record.events), byId(record.mentions)];
  const items: ReadonlyMap<string, Item> = layer === "entity_coreference" || layer === "arguments" ? mentions : events;
  const quoted = (id: string) => `‘${quoteOf(text, items.get(id)!, 40)}’`;
  const startOf = (id: string) => items.get(id)!.span[0];
  const located = (id: string) => `${quoted(id)} (${t("shortSentence", { number: text.sentenceNumber(startOf(id)) })})`;
  const inWords = (step: RecordStep): string => {
    switch (step.type) {
      case "add_event":
        return `‘${text.quote([step.span], 48)}’`;
      case "update_event":
        return [step.action && `‘${text.quote(step.action)}’`, ...namesOfValues(step)].filter(Boolean).join(", ");
      case "add_mention":
        return `‘${text.quote([step.span])}’: ${nameOfRole(step)}`;
      case "attach_argument":
        return `${quoted(step.mention)}: ${nameOfRole(mentions.get(step.mention)!)}`;
      case "join":
        if (layer === "complex_events" && step.members.length > MOST_LOCATED) {
          const words = [...new Set(step.members.map((id) => quoted(id)))].join(", ");
          return `${t("tally.events", { count: step.members.length })}: ${words}`;
        }
        return step.members
          .toSorted((one, other) => startOf(one) - startOf(other))
          .map(located)
          .join(layer === "complex_events" ? " + " : " = ");
      case "add_link":
        return `${quoted(step.source)} ${t(step.link === "part_whole" ? "relation.part" : "relation.token").toLowerCase()} ${quoted(step.target)}`;
      default:
        return "";
    }
  };
  return inWords(steps[0]!);
}
