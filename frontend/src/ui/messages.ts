import { defineMessages } from "../i18n/language";

export const { useT, t } = defineMessages({
  en: {
    close: "Close",
    cancel: "Cancel",
    loading: "Loading…",
    previous: "Previous",
    next: "Next",
    retry: "Try again",
    unreachable: "The server cannot be reached.",
  },
  nl: {
    close: "Sluiten",
    cancel: "Annuleren",
    loading: "Laden…",
    previous: "Vorige",
    next: "Volgende",
    retry: "Opnieuw proberen",
    unreachable: "De server is niet bereikbaar.",
  },
});
