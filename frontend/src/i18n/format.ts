import { type Language, useLanguage } from "./language";

function formatsFor(locale: string) {
  const days = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeZone: "UTC" });
  const moments = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
  return {
    /** The day that a record's `published` names, whatever the reader's time zone. */
    date(published: string | null | undefined) {
      const day = Date.parse(/^\d{4}-\d\d-\d\d/.exec(published ?? "")?.[0] ?? "");
      return Number.isNaN(day) ? (published ?? "") : days.format(day);
    },
    moment: (instant: string) => moments.format(new Date(instant)),
    number: new Intl.NumberFormat(locale, { maximumFractionDigits: 2 }).format,
    percent: new Intl.NumberFormat(locale, { style: "percent" }).format,
  };
}

// Making a formatter takes far longer than using one.
const made: Partial<Record<Language, ReturnType<typeof formatsFor>>> = {};

function formatsIn(language: Language) {
  return (made[language] ??= formatsFor(language === "nl" ? "nl-BE" : "en-GB"));
}

/** Dates and numbers as the reader's language writes them. */
export function useFormat() {
  return formatsIn(useLanguage());
}
