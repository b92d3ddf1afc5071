import type { Language } from "../i18n/language";
import type { Role } from "./project";

/** `to` is below /projects/P. Without `roles`, every member sees the link. */
type Tab = Record<Language, string> & { to: string; roles?: readonly Role[] };

/** In a project's order: annotating, handing out, checking, results, upkeep. */
export const tabGroups: Tab[][] = [
  [
    { to: "work", en: "My work", nl: "Mijn werk", roles: ["admin", "curator", "annotator"] },
    { to: "", en: "Documents", nl: "Documenten" },
    { to: "search", en: "Search", nl: "Zoeken" },
    { to: "practice", en: "Practice", nl: "Oefenen", roles: ["admin", "curator", "annotator"] },
  ],
  [
    { to: "clusters", en: "Clusters", nl: "Clusters", roles: ["admin", "curator"] },
    { to: "team", en: "People", nl: "Mensen", roles: ["admin"] },
    { to: "assignments", en: "Assignments", nl: "Opdrachten", roles: ["admin", "curator"] },
  ],
  [
    { to: "dashboard", en: "Dashboard", nl: "Dashboard", roles: ["admin", "curator", "reader"] },
    { to: "agreement", en: "Agreement", nl: "Overeenstemming", roles: ["admin", "curator", "reader"] },
    { to: "adjudication", en: "Adjudication", nl: "Adjudicatie", roles: ["admin", "curator"] },
  ],
  [
    { to: "models", en: "Models", nl: "Modellen", roles: ["admin", "curator", "reader"] },
    { to: "releases", en: "Releases", nl: "Releases", roles: ["admin", "curator", "reader"] },
  ],
  [
    { to: "jobs", en: "Jobs", nl: "Taken", roles: ["admin"] },
    { to: "settings", en: "Settings", nl: "Instellingen", roles: ["admin"] },
  ],
];
