import i18next from "i18next";
import { useSyncExternalStore } from "react";

export type Language = "nl" | "en";

const STORED = "samenloop.language";
const preferred = globalThis.localStorage?.getItem(STORED) ?? globalThis.navigator?.language ?? "en";

i18next.on("languageChanged", (language) => {
  if (!globalThis.document) return;
  document.documentElement.lang = language;
  // The server words its refusals by this.
  document.cookie = `samenloop_language=${language}; path=/; samesite=lax`;
});
void i18next.init({
  lng: preferred.startsWith("nl") ? "nl" : "en",
  resources: {},
  keySeparator: false,
  nsSeparator: false,
  // React escapes.
  interpolation: { escapeValue: false },
});

export function setLanguage(language: Language) {
  localStorage.setItem(STORED, language);
  void i18next.changeLanguage(language);
}

const currentLanguage = () => i18next.language as Language;

function watchLanguage(onChange: () => void) {
  i18next.on("languageChanged", onChange);
  return () => i18next.off("languageChanged", onChange);
}

export function useLanguage(): Language {
  return useSyncExternalStore(watchLanguage, currentLanguage);
}

type Key<Name> = Name extends `${infer Stem}_${"one" | "other"}` ? Stem : Name;
export type Translate<Name> = (key: Key<Name>, values?: Record<string, unknown>) => string;

/**
 * One feature's messages. Every English message needs its Dutch one. Write `{{name}}` for a value, and `key_one` with
 * `key_other` for a `count`. `useT` is for components, and `t` for other code.
 */
export function defineMessages<Name extends string>(
  feature: string,
  messages: { en: Record<Name, string>; nl: Record<NoInfer<Name>, string> },
) {
  for (const [language, bundle] of Object.entries(messages)) i18next.addResourceBundle(language, feature, bundle);
  const translator = (language: Language): Translate<Name> => {
    const filledIn = i18next.getFixedT(language, feature) as Translate<Name>;
    // Every step in the editor draws a hundred messages, and most need only looking up.
    return (key, values) => (!values && messages[language][key as Name]) || filledIn(key, values);
  };
  const translators = { en: translator("en"), nl: translator("nl") };
  const t: Translate<Name> = (key, values) => translators[currentLanguage()](key, values);
  return { useT: () => translators[useLanguage()], t };
}
