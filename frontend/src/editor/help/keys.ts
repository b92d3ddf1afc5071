import type { Language } from "../../i18n/language";
import { CANDIDATE_KEYS } from "../desk/candidates";
import { KEYS, LAYER_KEYS, RELATION_KEYS } from "../desk/commands";
import { ROLES, VALUES } from "../desk/labels";
import type { Pass } from "../desk/passes";

export type KeyHelp = Record<Language, string> & { keys: readonly string[] };

const help = (keys: readonly string[], en: string, nl: string): KeyHelp => ({ keys, en, nl });
const keysOf = (property: string) => VALUES.filter((each) => each.property === property).map(({ key }) => key);
const roleKeys = (...roles: string[]) => ROLES.filter(({ role }) => roles.includes(role)).map(({ key }) => key);
const UP_DOWN = ["ArrowUp", "ArrowDown"];
const BY_EVENT = help(UP_DOWN, "Previous or next event", "Vorig of volgend event");

export const KEYS_BY_PASS: Record<Pass, readonly KeyHelp[]> = {
  1: [
    help(UP_DOWN, "Previous or next sentence or event", "Vorige of volgende zin of event"),
    help([KEYS.enter], "Make the selection an event", "Maak van de selectie een event"),
  ],
  2: [
    BY_EVENT,
    help([KEYS.enter], "The selection is the action", "De selectie is de actie"),
    help([KEYS.modifiedEnter], "Add it to the action, as a particle", "Voeg ze toe aan de actie, als partikel"),
    help(keysOf("prominence"), "Main, background", "Hoofdevent, achtergrond"),
    help(keysOf("sentiment"), "Positive, negative, neutral, conflict", "Positief, negatief, neutraal, conflict"),
    help(keysOf("realis"), "Certain, uncertain", "Zeker, onzeker"),
    help(
      [KEYS.usual],
      "For what is unset: background, neutral, certain",
      "Voor wat leeg is: achtergrond, neutraal, zeker",
    ),
  ],
  3: [
    BY_EVENT,
    help(roleKeys("time", "location"), "Time, place", "Tijd, plaats"),
    help(roleKeys("human"), "Person, organisation, region, other human", "Persoon, organisatie, regio, andere mens"),
    help(roleKeys("nonhuman"), "Thing, named thing", "Ding, ding met naam"),
    help([KEYS.enter], "Go to the argument under the cursor", "Ga naar het argument onder de cursor"),
  ],
  4: [
    help(Object.values(LAYER_KEYS), "Entities, events, complex events", "Entiteiten, events, complexe events"),
    help(UP_DOWN, "Previous or next mention or event", "Vorige of volgende vermelding of event"),
    help([CANDIDATE_KEYS.join(" ")], "Put it with that candidate", "Zet het bij die kandidaat"),
    help([KEYS.modifiedEnter], "Put it with what is under the cursor", "Zet het bij wat onder de cursor staat"),
    help(
      Object.values(RELATION_KEYS),
      "First choose: part of, has part, token of",
      "Kies eerst: deel van, heeft deel, token van",
    ),
    help([KEYS.takeOut], "Take it out of its chain", "Haal het uit zijn keten"),
    help([KEYS.enter], "Make the selection a mention", "Maak van de selectie een vermelding"),
  ],
};

export const COMMON_KEYS: readonly KeyHelp[] = [
  help(
    ["ArrowLeft", "ArrowRight", "Home", "End"],
    "Move the cursor; with ⇧, select",
    "Verplaats de cursor; met ⇧ selecteer je",
  ),
  help(["Alt+ArrowUp", "Alt+ArrowDown"], "Select the previous or next sentence", "Selecteer de vorige of volgende zin"),
  help(
    ["Alt+Shift+ArrowLeft"],
    "End inside a word; Ctrl for the start. Or drag with Alt",
    "Eindig binnen een woord; Ctrl voor het begin. Of sleep met Alt",
  ),
  help(
    [KEYS.edge],
    "Move the nearest edge to the cursor. Or drag its dot",
    "Verleg de dichtste rand naar de cursor. Of sleep de stip",
  ),
  help([KEYS.remove, "Escape"], "Delete, or let go of, what is in focus", "Verwijder wat in focus is, of laat het los"),
  help(
    [KEYS.nextSuggestion, KEYS.accept, KEYS.reject],
    "Next suggestion, accept, reject",
    "Volgende suggestie, aanvaard, verwerp",
  ),
  help([KEYS.acceptInView], "Accept all in view", "Aanvaard alles in beeld"),
  help([KEYS.nextHint, KEYS.fix, KEYS.dismiss], "Next hint, fix, dismiss", "Volgende hint, herstel, negeer"),
  help([KEYS.note, KEYS.history], "Note, history", "Notitie, geschiedenis"),
  help([KEYS.undo, KEYS.redo], "Undo, redo", "Ongedaan maken, opnieuw"),
  help(["1–5", KEYS.finish], "Go to a pass, finish this one", "Ga naar een ronde, rond deze af"),
  help([KEYS.previousArticle, KEYS.nextArticle], "Previous or next article", "Vorig of volgend artikel"),
];
