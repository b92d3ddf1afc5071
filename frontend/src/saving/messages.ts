import { defineMessages } from "../i18n/language";

export const { useT } = defineMessages({
  en: {
    saved: "Saved",
    saving: "Saving…",
    waiting: "{{count}} unsent",
    kept_one: "1 step not sent yet, kept in this browser.",
    kept_other: "{{count}} steps not sent yet, kept in this browser.",
  },
  nl: {
    saved: "Bewaard",
    saving: "Bewaren…",
    waiting: "{{count}} onverzonden",
    kept_one: "1 stap nog niet verzonden, bewaard in deze browser.",
    kept_other: "{{count}} stappen nog niet verzonden, bewaard in deze browser.",
  },
});
