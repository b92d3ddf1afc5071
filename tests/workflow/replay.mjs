// Takes edits with the browser's own reducer. One line of JSON in, and one out: the state after each edit, or null.

import { createInterface } from "node:readline";

import { applyEdit } from "../../frontend/src/annotation/log";
import { annotationOf } from "../../frontend/src/annotation/record";
import { Refusal } from "../../frontend/src/annotation/refusal";

for await (const line of createInterface({ input: process.stdin })) {
  const { record, history, edits, complex_events: complexEvents } = JSON.parse(line);
  const stepsOfSuggestion = (id) => record.suggestions.find((suggestion) => suggestion.id === id)?.steps;
  const setting = { user: "noor", length: [...record.text].length, complexEvents, stepsOfSuggestion };
  let state = { ...history, record: annotationOf(record), concepts: [] };
  const results = edits.map((edit) => {
    try {
      state = applyEdit(state, edit, setting);
      return state.record;
    } catch (error) {
      if (error instanceof Refusal) return null;
      throw error;
    }
  });
  console.log(JSON.stringify({ results, undo: state.undo, redo: state.redo }));
}
