/** Every key of the editor. Buttons and the help take their key caps from here. */

import type { GroupLayer, Span } from "../../annotation/record";
import { remembered } from "../../annotation/remembered";
import { acceptInView, decide, dismissHint, fixHint, nextHint, nextOffer } from "./assisting";
import { CANDIDATE_KEYS, candidates } from "./candidates";
import type { Desk } from "./desk";
import { giveRole, moveEdgeTo, removeFocus, resize, setProperties, setUsualProperties } from "./editing";
import { askToFinish } from "./finishing";
import { onEnter } from "./gestures";
import { ROLES, VALUES } from "./labels";
import { linkTo, relationsOf, splitOff } from "./linking";
import * as moving from "./moving";
import { groupLayers, PASSES } from "./passes";
import { takeBack } from "./undoing";
import { focusOn, type Outcome, type Relation } from "./view";

export const KEYS = {
  enter: "Enter",
  modifiedEnter: "Shift+Enter",
  edge: "E",
  remove: "Delete",
  usual: "Space",
  takeOut: "Z",
  accept: "A",
  reject: "X",
  acceptInView: "Shift+A",
  nextSuggestion: "S",
  fix: "F",
  dismiss: "Shift+F",
  nextHint: "W",
  note: "Q",
  undo: "Ctrl+Z",
  redo: "Ctrl+Shift+Z",
  finish: "Ctrl+Enter",
  history: "V",
  nextArticle: "J",
  previousArticle: "K",
  help: "?",
} as const;
export const LAYER_KEYS: Record<GroupLayer, string> = {
  entity_coreference: "M",
  event_coreference: "G",
  complex_events: "C",
};
export const RELATION_KEYS: Partial<Record<Relation, string>> = { part: "D", whole: "H", token: "N" };

/** `inView` gives the stretch of the text that is on the screen. */
export type Command = (desk: Desk, inView: () => Span) => Outcome;
type Commands = Record<string, Command>;

const keyed = <Each>(list: readonly Each[], entry: (each: Each, place: number) => [string, Command]): Commands =>
  Object.fromEntries(list.map(entry));

const READING: Commands = {
  ArrowRight: (desk) => moving.moveByWord(desk, 1),
  ArrowLeft: (desk) => moving.moveByWord(desk, -1),
  ArrowDown: (desk) => moving.moveByItem(desk, 1),
  ArrowUp: (desk) => moving.moveByItem(desk, -1),
  End: (desk) => moving.moveToEdge(desk, 1),
  Home: (desk) => moving.moveToEdge(desk, -1),
  "Alt+ArrowDown": (desk) => moving.moveBySentence(desk, 1),
  "Alt+ArrowUp": (desk) => moving.moveBySentence(desk, -1),
  "Shift+ArrowRight": (desk) => moving.extendByWord(desk, 1),
  "Shift+ArrowLeft": (desk) => moving.extendByWord(desk, -1),
  "Shift+End": (desk) => moving.extendToEdge(desk, 1),
  "Shift+Home": (desk) => moving.extendToEdge(desk, -1),
  "Alt+Shift+ArrowRight": (desk) => moving.moveEdgeByCharacter(desk, 1, 1),
  "Alt+Shift+ArrowLeft": (desk) => moving.moveEdgeByCharacter(desk, 1, -1),
  "Ctrl+Shift+ArrowRight": (desk) => moving.moveEdgeByCharacter(desk, 0, 1),
  "Ctrl+Shift+ArrowLeft": (desk) => moving.moveEdgeByCharacter(desk, 0, -1),
  Escape: stepBack,
  ...keyed(PASSES, (pass) => [`${pass}`, (desk) => moving.goToStage(desk, { pass, layer: desk.view.layer })]),
  5: () => ({ leave: "board" }),
  [KEYS.nextHint]: nextHint,
  [KEYS.history]: () => ({ view: { dialog: "history" } }),
  [KEYS.help]: () => ({ view: { dialog: "help" } }),
  [KEYS.nextArticle]: () => ({ leave: "next" }),
  [KEYS.previousArticle]: () => ({ leave: "previous" }),
};

const WRITING: Commands = {
  [KEYS.enter]: (desk) => onEnter(desk, false),
  [KEYS.modifiedEnter]: (desk) => onEnter(desk, true),
  [KEYS.edge]: moveEdge,
  [KEYS.remove]: removeFocus,
  Backspace: removeFocus,
  [KEYS.accept]: (desk) => decide(desk, "accept_suggestion"),
  [KEYS.reject]: (desk) => decide(desk, "reject_suggestion"),
  [KEYS.acceptInView]: (desk, inView) => acceptInView(desk, inView()),
  [KEYS.nextSuggestion]: nextOffer,
  [KEYS.fix]: fixHint,
  [KEYS.dismiss]: dismissHint,
  [KEYS.note]: () => ({ view: { dialog: "note" } }),
  [KEYS.undo]: (desk) => takeBack(desk, "undo"),
  [KEYS.redo]: (desk) => takeBack(desk, "redo"),
  "Ctrl+Y": (desk) => takeBack(desk, "redo"),
  [KEYS.finish]: askToFinish,
};

const ROLE_COMMANDS = keyed(ROLES, (choice) => [choice.key, (desk) => giveRole(desk, choice)]);

const LABELLING: Commands = {
  ...ROLE_COMMANDS,
  ...keyed(VALUES, ({ key, property, value }) => [key, (desk) => setProperties(desk, { [property]: value })]),
  [KEYS.usual]: setUsualProperties,
};

const LINKING: Commands = {
  ...keyed(CANDIDATE_KEYS, (key, place) => [
    key,
    (desk) => {
      const other = candidates(desk)[place];
      return other ? linkTo(desk, other, true) : {};
    },
  ]),
  ...keyed(Object.entries(RELATION_KEYS), ([relation, key]) => [
    key,
    (desk) => toggleRelation(desk, relation as Relation),
  ]),
  [KEYS.takeOut]: (desk) => (desk.item && desk.chains.of(desk.item).number ? splitOff(desk, [desk.item.id]) : {}),
};

/** In pass 4 the letters pick chains, so there a role takes a selection made for it with the pointer. */
export const commandsOf = remembered(({ view, editable, complexEvents }: Desk): Commands => {
  const layers =
    view.pass === 4 &&
    keyed(groupLayers(complexEvents), (layer) => [
      LAYER_KEYS[layer],
      (desk) => moving.goToStage(desk, { pass: 4, layer }),
    ]);
  const labels = view.pass !== 4 ? LABELLING : view.selection && view.pointed ? ROLE_COMMANDS : LINKING;
  return { ...READING, ...layers, ...(editable && { ...WRITING, ...labels }) };
});

function toggleRelation(desk: Desk, relation: Relation): Outcome {
  if (!desk.item || !relationsOf(desk).includes(relation)) return {};
  return { view: { relation: desk.view.relation === relation ? "same" : relation } };
}

/** One word moves an edge there; more words become the whole span. */
function moveEdge(desk: Desk): Outcome {
  const { selection } = desk.view;
  if (!selection) return {};
  return desk.text.isToken(selection) ? moveEdgeTo(desk, selection) : resize(desk, selection);
}

function stepBack(desk: Desk): Outcome {
  const { view, event, mention } = desk;
  if (view.selection) return { view: { selection: null } };
  if (view.relation !== "same") return { view: { relation: "same" } };
  return { view: focusOn({ event: mention && event ? event.id : null, caret: moving.positionOf(desk) }) };
}
