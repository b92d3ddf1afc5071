/** A cluster's concepts and chains, and what a step does to them. Mirrors workflow/knowledge_base.py. */

import type { Schemas } from "../api/client";
import { t } from "./messages";

export type Concept = Schemas["BoardConcept"];
export type Article = Schemas["BoardArticle"];
export type Chain = Schemas["BoardChain"];

/** The chain of this event. */
export type Place = { document: number; event: string };

type ArticleStep =
  | { type: "set_concept"; event: string; concept: string | null }
  | { type: "accept_suggestion" | "reject_suggestion"; suggestion: number }
  | { type: "finish_layers" | "reopen_layers"; layers: ["concepts"] };

export type SimpleStep =
  | ({ type: "add_concept" | "update_concept"; id: string } & Partial<Concept>)
  | { type: "delete_concept"; id: string }
  | { type: "merge_concepts"; source: string; target: string }
  | { type: "in_document"; document: number; step: ArticleStep };

export type Step = SimpleStep | { type: "together"; steps: SimpleStep[] } | { type: "undo" | "redo"; of: string };

/** `decided` holds the suggestions that were accepted or rejected since loading. */
export type Content = { concepts: Concept[]; articles: Article[]; decided: number[] };

/** Only the server knows what came before a change that was made before loading. */
type Change = { name: string; before?: Content; place?: Place };

export type Board = Pick<Schemas["KnowledgeBaseOut"], "cluster" | "annotator" | "editable" | "version"> & {
  content: Content;
  undo: Change[];
  redo: Change[];
  /** After reverting such a change, the content has to be loaded again. */
  outdated: boolean;
};

const UNDO_DEPTH = 200;

export function boardOf({ concepts, articles, undo, redo, ...rest }: Schemas["KnowledgeBaseOut"]): Board {
  const changes = (names: string[]) => names.map((name) => ({ name }));
  return {
    ...rest,
    content: { concepts, articles, decided: [] },
    undo: changes(undo),
    redo: changes(redo),
    outdated: false,
  };
}

export function applyEdit(board: Board, { key, step }: { key: string; step: Step }): Board {
  const made = { name: `${key}:0`, before: board.content };
  const next = { ...board, version: board.version + 1 };
  if ("of" in step) {
    const [from, to] = step.type === "undo" ? (["undo", "redo"] as const) : (["redo", "undo"] as const);
    const change = board[from].find(({ name }) => name === step.of);
    if (!change) throw new Error(t("gone"));
    const before = change === board[from].at(-1) ? change.before : undefined;
    return {
      ...next,
      content: before ?? board.content,
      outdated: board.outdated || !before,
      [from]: board[from].filter((other) => other !== change),
      [to]: [...board[to], { ...made, place: change.place }],
    };
  }
  const steps = step.type === "together" ? step.steps : [step];
  const undo = [...board.undo.slice(-UNDO_DEPTH), { ...made, place: steps.map(placeOf).find(Boolean) }];
  return { ...next, content: steps.reduce(applyStep, board.content), undo, redo: [] };
}

function placeOf(step: SimpleStep): Place | undefined {
  return step.type === "in_document" && "event" in step.step
    ? { document: step.document, event: step.step.event }
    : undefined;
}

export function applyStep(content: Content, step: SimpleStep): Content {
  const { concepts } = content;
  switch (step.type) {
    case "add_concept": {
      const { type: _type, ...given } = step;
      if (concepts.some(({ id }) => id === step.id)) throw new Error(t("gone"));
      if (step.parent) conceptIn(concepts, step.parent);
      return { ...content, concepts: [...concepts, { label: null, description: null, parent: null, ...given }] };
    }
    case "update_concept": {
      const { type: _type, ...given } = step;
      const old = conceptIn(concepts, step.id);
      if (step.parent && isWithin(concepts, step.parent, step.id)) throw new Error(t("cycle"));
      return { ...content, concepts: concepts.map((each) => (each === old ? { ...old, ...given } : each)) };
    }
    case "delete_concept":
      return removeConcept(content, step.id, { parts: conceptIn(concepts, step.id).parent, chains: null });
    case "merge_concepts": {
      const { parent } = conceptIn(concepts, step.source);
      if (step.source === step.target) throw new Error(t("cycle"));
      const lifted = isWithin(concepts, step.target, step.source)
        ? concepts.map((each) => (each.id === step.target ? { ...each, parent } : each))
        : concepts;
      return removeConcept({ ...content, concepts: lifted }, step.source, { parts: step.target, chains: step.target });
    }
    case "in_document":
      return inArticle(content, step.document, step.step);
  }
}

function conceptIn(concepts: Concept[], id: string): Concept {
  const concept = concepts.find((each) => each.id === id);
  if (!concept) throw new Error(t("gone"));
  return concept;
}

/** Whether it is that concept, or at any depth a part of it. */
function isWithin(concepts: Concept[], id: string, whole: string): boolean {
  const { parent } = conceptIn(concepts, id);
  return id === whole || (parent !== null && isWithin(concepts, parent, whole));
}

function removeConcept(content: Content, id: string, heirs: Record<"parts" | "chains", string | null>): Content {
  return {
    ...content,
    concepts: content.concepts
      .filter((each) => each.id !== id)
      .map((each) => (each.parent === id ? { ...each, parent: heirs.parts } : each)),
    articles: content.articles.map((article) => {
      const chain = article.chains.find(({ concept }) => concept === id);
      return chain ? withConcept(article, chain, heirs.chains) : article;
    }),
  };
}

function inArticle(content: Content, number: number, step: ArticleStep): Content {
  // An accepted suggestion travels together with the step that it proposes, so here it is only noted.
  if ("suggestion" in step) return { ...content, decided: [...content.decided, step.suggestion] };
  const index = content.articles.findIndex((article) => article.number === number);
  const article = content.articles[index];
  if (!article) throw new Error(t("gone"));
  const changed = (to: Article) => ({ ...content, articles: content.articles.with(index, to) });
  if (step.type !== "set_concept")
    return changed({ ...article, finished: step.type === "finish_layers", reopened: [] });
  const chain = article.chains.find(({ events }) => events.includes(step.event));
  if (!chain) throw new Error(t("gone"));
  if (step.concept) conceptIn(content.concepts, step.concept);
  return changed(withConcept(article, chain, step.concept));
}

/** Two chains with one concept become one. A finished article is open again for as long as an unlinked chain waits. */
function withConcept(article: Article, chain: Chain, concept: string | null): Article {
  if (chain.concept === concept) return article;
  const joined = article.chains.filter((each) => each === chain || (concept !== null && each.concept === concept));
  const events = joined.flatMap((each) => each.events);
  const chains = article.chains.flatMap((each) =>
    each === joined[0] ? [{ events, concept }] : joined.includes(each) ? [] : [each],
  );
  if (!article.finished && article.reopened.length === 0) return { ...article, chains };
  const others = article.reopened.filter((event) => !events.includes(event));
  const reopened = concept === null ? [...others, ...events] : others;
  return { ...article, chains, reopened, finished: reopened.length === 0 };
}
