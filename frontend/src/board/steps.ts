/** What a person does on the board, as steps. Each is undone as one. */

import { freshId } from "../saving/ids";
import type { Article, Place, SimpleStep, Step } from "./state";

export function asOne(steps: SimpleStep[]): Step {
  return { type: "together", steps };
}

export function link({ document, event }: Place, concept: string | null): SimpleStep {
  return { type: "in_document", document, step: { type: "set_concept", event, concept } };
}

export function accept(place: Place, concept: string, suggestion: number): Step {
  const accepting: SimpleStep = {
    type: "in_document",
    document: place.document,
    step: { type: "accept_suggestion", suggestion },
  };
  return asOne([accepting, link(place, concept)]);
}

export function reject({ document }: Place, suggestion: number): Step {
  return { type: "in_document", document, step: { type: "reject_suggestion", suggestion } };
}

export function newConcept(places: Place[], label: string, parent: string | null = null): SimpleStep[] {
  const id = freshId("c");
  return [{ type: "add_concept", id, label, parent }, ...places.map((place) => link(place, id))];
}

export function markAll(articles: Article[], type: "finish_layers" | "reopen_layers"): Step {
  return asOne(
    articles.map(({ number }) => ({ type: "in_document", document: number, step: { type, layers: ["concepts"] } })),
  );
}
