import { useQueries } from "@tanstack/react-query";
import { useMemo, useState } from "react";

import type { Schemas } from "../api/client";
import { useBoard } from "./context";
import { rankConcepts } from "./ranking";
import { type Entry, type Located, placeOf } from "./reading";
import { suggestionsQuery } from "./server";

type Suggestion = Omit<Schemas["SuggestionOut"], "steps">;
export type Offer = { entry: Entry; shared: string[]; suggestion?: Suggestion };

const AT_FIRST = 6;
// The model has not yet seen the concepts of the last few seconds, so it does not get all places.
const FROM_MODEL = 4;
const KEYS = 9;
// The model ranks its best five however poor they are.
const LEAST_SCORE = 0.02;

/** The concepts on the number keys: the model's first, filled up by the plain ranking. */
export function useOffers(current: Located): { offers: Offer[]; isWaiting: boolean } {
  const { address, content, taxonomy, wordings } = useBoard();
  const { articles, decided } = content;
  const { article, chain } = current;
  const index = articles.indexOf(article);
  // Those of the next article too, so that they are there when it opens.
  const [waiting] = useQueries({
    queries: articles.slice(index, index + 2).map(({ number }) => suggestionsQuery(address, number)),
  });
  const ranked = useMemo(
    () => rankConcepts({ article, chain }, content, wordings),
    [article, chain, content, wordings],
  );

  const suggested = new Map<string, Suggestion>();
  for (const suggestion of chain.concept ? [] : (waiting?.data?.results ?? [])) {
    const [step] = suggestion.steps;
    if (step?.type !== "set_concept" || !chain.events.includes(step.event) || decided.includes(suggestion.id)) continue;
    if ((suggestion.score ?? 1) < LEAST_SCORE) continue;
    if (step.concept && taxonomy.has(step.concept) && !suggested.has(step.concept))
      suggested.set(step.concept, suggestion);
  }
  const best = [
    ...new Set([...[...suggested.keys()].slice(0, FROM_MODEL), ...ranked.slice(0, AT_FIRST).map(({ id }) => id)]),
  ].slice(0, AT_FIRST);

  // What arrives while a chain is in view goes below the rest: a key must not change its meaning under one's finger.
  // So nothing is offered before the suggestions that are ready have come, or cannot.
  const subject = JSON.stringify([placeOf(current), chain.concept]);
  const [shown, setShown] = useState({ subject, ids: best });
  const kept = shown.subject === subject ? shown.ids.filter((id) => taxonomy.has(id)) : [];
  const hasAnswered = waiting!.isFetched || waiting!.failureCount > 0 || waiting!.isPaused;
  const ids = hasAnswered ? [...new Set([...kept, ...best])].slice(0, KEYS) : [];
  if (shown.subject !== subject || ids.join("\n") !== shown.ids.join("\n")) setShown({ subject, ids });

  const offers = ids.map((id) => ({
    entry: taxonomy.get(id)!,
    shared: ranked.find((each) => each.id === id)?.shared ?? [],
    suggestion: suggested.get(id),
  }));
  return { offers, isWaiting: !hasAnswered };
}
