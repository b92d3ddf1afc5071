import { describe, subjectOf } from "../describing";
import { t } from "../messages";
import type { Desk } from "./desk";
import { focusOn, type Outcome } from "./view";

/** Names its target, so that it cannot take back a step that another tab made meanwhile. */
export function takeBack(desk: Desk, type: "undo" | "redo"): Outcome {
  const { state, view } = desk;
  const of = state[type].at(-1);
  if (!of) return { say: t(type === "undo" ? "nothingToUndo" : "nothingToRedo") };
  const change = state.changes.findLast(({ name }) => name === of)!;
  const { event, mention } = subjectOf(change, state);
  const suggestion = (type === "undo" && change.decisions[0]?.suggestion) || null;
  const focus = view.pass === 4 && view.layer === "entity_coreference" ? { mention } : { event };
  return {
    step: { type, of },
    view: suggestion || Object.values(focus).some(Boolean) ? focusOn({ ...focus, suggestion }) : { selection: null },
    say: t(type === "undo" ? "undone" : "redone", { change: describe(change, desk) }),
  };
}
