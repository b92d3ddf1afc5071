import type { Layer } from "../annotation/record";
import type { Reason, Suggestion } from "../annotation/suggestions";
import { defineMessages } from "./language";

const { t } = defineMessages({
  en: {
    context: "context event ‘{{text}}’",
    entityContext: "context ‘{{text}}’",
    action: "same action ‘{{text}}’",
    time: "same time ‘{{text}}’",
    place: "same place ‘{{text}}’",
    participant: "shared participant ‘{{text}}’",
    wording: "similar wording ‘{{text}}’",
  },
  nl: {
    context: "contextevent ‘{{text}}’",
    entityContext: "context ‘{{text}}’",
    action: "zelfde actie ‘{{text}}’",
    time: "zelfde tijd ‘{{text}}’",
    place: "zelfde plaats ‘{{text}}’",
    participant: "gedeelde deelnemer ‘{{text}}’",
    wording: "verwante woorden ‘{{text}}’",
  },
});

export function reasonInWords({ kind, text }: Reason, layer?: Layer): string {
  return t(kind === "context" && layer === "entity_coreference" ? "entityContext" : kind, { text });
}

/** That a link's own member was the context tells nobody anything. */
export function reasonsOf({ reasons, layer, events, mentions }: Omit<Suggestion, "steps">): string[] {
  return reasons
    .filter(({ kind, item }) => kind !== "context" || ![...events, ...mentions].includes(item ?? ""))
    .map((reason) => reasonInWords(reason, layer));
}
