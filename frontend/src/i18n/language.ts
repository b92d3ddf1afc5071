import { useSyncExternalStore } from "react";

export type Language = "nl" | "en";

const STORED = "samenloop.language";
const preferred = globalThis.localStorage?.getItem(STORED) ?? globalThis.navigator?.language ?? "en";

let current: Language = preferred.startsWith("nl") ? "nl" : "en";
const listeners = new Set<() => void>();

function announce() {
  document.documentElement.lang = current;
  // The server words its refusals by this.
  document.cookie = `samenloop_language=${current}; path=/; samesite=lax`;
}
if (globalThis.document) announce();

export function setLanguage(language: Language) {
  current = language;
  localStorage.setItem(STORED, language);
  announce();
  for (const listener of listeners) listener();
}

function watchLanguage(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function useLanguage(): Language {
  return useSyncExternalStore(watchLanguage, () => current);
}

type Key<Name> = Name extends `${infer Stem}_${"one" | "other"}` ? Stem : Name;
export type Translate<Name> = (key: Key<Name>, values?: Record<string, unknown>) => string;

/**
 * One feature's messages. Every English message needs its Dutch one. Write `{{name}}` for a value, `{{name, number}}` to
 * group its digits, and `key_one` with `key_other` for a `count`. `useT` is for components, and `t` for other code.
 */
export function defineMessages<Name extends string>(messages: {
  en: Record<Name, string>;
  nl: Record<NoInfer<Name>, string>;
}) {
  const translators = { en: translator<Name>("en", messages.en), nl: translator<Name>("nl", messages.nl) };
  const t: Translate<Name> = (key, values) => translators[current](key, values);
  return { useT: () => translators[useLanguage()], t };
}

function translator<Name extends string>(language: Language, messages: Record<string, string>): Translate<Name> {
  return (key, values) => {
    // Dutch and English have the same two plural forms.
    const counted = values?.count !== undefined && messages[`${key}_${values.count === 1 ? "one" : "other"}`];
    const message = counted || (messages[key] ?? key);
    if (!values) return message;
    return message.replace(/\{\{(\w+)(, number)?\}\}/g, (_, name: string, grouped) =>
      grouped ? Number(values[name]).toLocaleString(language) : String(values[name] ?? ""),
    );
  };
}
