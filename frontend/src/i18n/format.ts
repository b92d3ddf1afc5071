import { type Language, useLanguage } from "./language";

/** Making a formatter takes far longer than using one, and most pages need only one of them. */
function once<Made>(make: () => Made): () => Made {
  let made: Made | undefined;
  return () => (made ??= make());
}

function formatsFor(locale: string) {
  const days = once(() => new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeZone: "UTC" }));
  const moments = once(() => new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" }));
  const numbers = once(() => new Intl.NumberFormat(locale, { maximumFractionDigits: 2 }));
  const shares = once(() => new Intl.NumberFormat(locale, { style: "percent" }));
  return {
    /** The day that a record's `published` names, whatever the reader's time zone. */
    date(published: string | null | undefined) {
      const day = Date.parse(/^\d{4}-\d\d-\d\d/.exec(published ?? "")?.[0] ?? "");
      return Number.isNaN(day) ? (published ?? "") : days().format(day);
    },
    moment: (instant: string) => moments().format(new Date(instant)),
    number: (value: number) => numbers().format(value),
    /** For a column of scores, whose points must line up. */
    fixed: (value: number, digits: number) =>
      value.toLocaleString(locale, { minimumFractionDigits: digits, maximumFractionDigits: digits }),
    percent: (share: number) => shares().format(share),
  };
}

const FORMATS: Record<Language, ReturnType<typeof formatsFor>> = { nl: formatsFor("nl-BE"), en: formatsFor("en-GB") };

/** Dates and numbers as the reader's language writes them. */
export function useFormat() {
  return FORMATS[useLanguage()];
}
