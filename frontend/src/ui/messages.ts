import { defineMessages } from "../i18n/language";

export const { useT, t } = defineMessages({
  en: {
    singleKeys: "Letters and digits work as keys",
    close: "Close",
    cancel: "Cancel",
    loading: "Loading…",
    previous: "Previous",
    next: "Next",
    retry: "Try again",
    unreachable: "The server cannot be reached.",
  },
  nl: {
    singleKeys: "Letters en cijfers werken als sneltoets",
    close: "Sluiten",
    cancel: "Annuleren",
    loading: "Laden…",
    previous: "Vorige",
    next: "Volgende",
    retry: "Opnieuw proberen",
    unreachable: "De server is niet bereikbaar.",
  },
});
