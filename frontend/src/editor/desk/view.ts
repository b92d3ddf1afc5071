/** Where the annotator is. None of this is saved with the annotation. */

import type { Span } from "../../annotation/record";
import type { Step } from "../../annotation/steps";
import type { Stage } from "./passes";

/** What picking a chain says of the item in focus. */
export type Relation = "same" | "part" | "whole" | "token";

export type Focus = {
  event: string | null;
  mention: string | null;
  suggestion: number | null;
  hint: string | null;
  selection: Span | null;
  /** The selection was made with the pointer, and so gets a toolbar. */
  pointed: boolean;
  /** Shift and an arrow move the selection's start, not its end. */
  backwards: boolean;
  /** The arrow keys go on from here. */
  caret: Span | null;
  relation: Relation;
};

export type View = Stage & Focus & { dialog: "help" | "history" | "note" | "finish" | null };

/** What a gesture or key leads to. `say` is shown and spoken; `leave` goes to another page. */
export type Outcome = {
  step?: Step;
  view?: Partial<View>;
  say?: string;
  leave?: "next" | "previous" | "board" | "onward";
};

export const NO_FOCUS: Focus = {
  event: null,
  mention: null,
  suggestion: null,
  hint: null,
  selection: null,
  pointed: false,
  backwards: false,
  caret: null,
  relation: "same",
};

export function focusOn(focus: Partial<Focus>): Focus {
  return { ...NO_FOCUS, ...focus };
}
