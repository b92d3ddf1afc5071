import { defineMessages } from "./language";

/** An event's properties and their values, by their names in the record. */
export const { useT: usePropertyName } = defineMessages({
  en: {
    prominence: "Prominence",
    sentiment: "Sentiment",
    realis: "Realis",
    main: "Main",
    background: "Background",
    positive: "positive",
    negative: "negative",
    neutral: "neutral",
    conflict: "conflict",
    certain: "certain",
    uncertain: "uncertain",
  },
  nl: {
    prominence: "Prominentie",
    sentiment: "Sentiment",
    realis: "Realis",
    main: "Hoofdevent",
    background: "Achtergrond",
    positive: "positief",
    negative: "negatief",
    neutral: "neutraal",
    conflict: "conflict",
    certain: "zeker",
    uncertain: "onzeker",
  },
});

/** Realis is stored as positive or negative, which on a page would read as a sentiment. */
export function shownAs<Value extends string>(property: string, value: Value): Value | "certain" | "uncertain" {
  if (property !== "realis") return value;
  return value === "positive" ? "certain" : "uncertain";
}
