/** An annotation with its edit log, and what an edit does to both. Mirrors workflow/edits.py and workflow/log.py. */

import { applyStep } from "./apply";
import { without } from "./items";
import { difference, type Patch, revert } from "./patches";
import type { Annotation } from "./record";
import { Refusal } from "./refusal";
import type { RecordStep, SimpleStep, Step } from "./steps";
import { validate } from "./validation";

type Decision = { suggestion: number; before: string; after: string };

export type Change = {
  name: string;
  version: number;
  kind: "step" | "undo" | "redo" | "outside";
  by: string | null;
  at: string;
  step: Step;
  patch: Patch;
  decisions: readonly Decision[];
  reverts: string | null;
};

/** `undo` and `redo` name the changes that those steps would revert, the next one last. */
export type Log = { version: number; changes: readonly Change[]; undo: readonly string[]; redo: readonly string[] };
/** `concepts` are those that the record's chains pointed at when it was fetched. */
export type Logged = Log & { record: Annotation; concepts: readonly { id: string; label?: string | null }[] };

export type Setting = {
  user: string;
  /** Of the text, in code points. */
  length: number;
  complexEvents: boolean;
  stepsOfSuggestion(id: number): readonly RecordStep[] | undefined;
};

type Work = { record: Annotation; decisions: readonly Decision[] };

export function applyEdit(state: Logged, { key, step }: { key: string; step: Step }, setting: Setting): Logged {
  const name = `${key}:0`;
  const version = state.version + 1;
  const start: Work = { record: state.record, decisions: [] };
  const logged = ({ record, decisions }: Work, kind: Change["kind"], reverts: string | null = null) => {
    validate(record, setting.length);
    const patch = difference(state.record, record);
    const change = {
      name,
      version,
      kind,
      by: setting.user,
      at: new Date().toISOString(),
      step,
      patch,
      decisions,
      reverts,
    };
    return { ...state, record, version, changes: [...state.changes, change] };
  };
  const asStep = (work: Work) => ({ ...logged(work, "step"), undo: [...state.undo, name], redo: [] });

  switch (step.type) {
    case "undo":
    case "redo": {
      const [from, to] = step.type === "undo" ? (["undo", "redo"] as const) : (["redo", "undo"] as const);
      const target = step.of ?? state[from].at(-1);
      if (target === undefined || !state[from].includes(target)) throw new Refusal("nothing");
      const work = takeBack(
        start,
        state.changes.findLast((change) => change.name === target)!,
      );
      return { ...logged(work, step.type, target), [from]: without(state[from], target), [to]: [...state[to], name] };
    }
    case "restore":
      if (step.version < 0 || step.version > state.version) throw new Refusal("gone");
      return asStep(state.changes.filter((change) => change.version > step.version).reduceRight(takeBack, start));
    default: {
      const decided = decidedSuggestions(state);
      const steps = step.type === "together" ? step.steps : [step];
      return asStep(steps.reduce((work, simple) => take(work, simple, decided, setting), start));
    }
  }
}

export function decidedSuggestions({ changes }: Log): Set<number> {
  const decided = new Set<number>();
  for (const { decisions } of changes) {
    for (const { suggestion, after } of decisions) {
      if (after === "pending") decided.delete(suggestion);
      else decided.add(suggestion);
    }
  }
  return decided;
}

function take(work: Work, step: SimpleStep, decided: Set<number>, setting: Setting): Work {
  if (!("suggestion" in step))
    return { ...work, record: applyStep(work.record, step, "manual", setting.complexEvents) };
  const { suggestion } = step;
  const steps = setting.stepsOfSuggestion(suggestion);
  if (!steps || decided.has(suggestion)) throw new Refusal("gone");
  decided.add(suggestion);
  const accepted = step.type === "accept_suggestion";
  return {
    record: accepted ? withAccepted(work.record, steps, setting.complexEvents) : work.record,
    decisions: [...work.decisions, { suggestion, before: "pending", after: accepted ? "accepted" : "rejected" }],
  };
}

export function withAccepted(record: Annotation, steps: readonly RecordStep[], complexEvents: boolean): Annotation {
  return steps.reduce((result, step) => applyStep(result, step, "accepted", complexEvents), record);
}

function takeBack(work: Work, change: Change): Work {
  const reversed = change.decisions.map(({ suggestion, before, after }) => ({
    suggestion,
    before: after,
    after: before,
  }));
  const decisions = new Map(work.decisions.map((decision) => [decision.suggestion, decision]));
  for (const decision of reversed) {
    decisions.set(decision.suggestion, {
      ...decision,
      before: decisions.get(decision.suggestion)?.before ?? decision.before,
    });
  }
  return { record: revert(work.record, change.patch), decisions: [...decisions.values()] };
}
