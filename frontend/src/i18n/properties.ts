import { defineMessages } from "./language";

/** An event's properties and their values, by their names in the record. */
export const { useT: usePropertyName } = defineMessages("properties", {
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
  },
});
