import { defineMessages } from "../i18n/language";

export const { useT } = defineMessages({
  en: { queued: "Waiting for a worker…", cancel: "Cancel", cancelled: "Cancelled. Nothing was changed." },
  nl: { queued: "Wacht op een worker…", cancel: "Annuleren", cancelled: "Geannuleerd. Er is niets gewijzigd." },
});
