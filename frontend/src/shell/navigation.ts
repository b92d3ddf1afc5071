import type { Language } from "../i18n/language";
import type { Role } from "./project";

/** `to` is below /projects/P. Without `roles`, every member sees the link. */
type Tab = Record<Language, string> & { to: string; roles?: readonly Role[] };

export const tabs: Tab[] = [
  { to: "", en: "Documents", nl: "Documenten" },
];
