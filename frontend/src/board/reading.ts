/** Finding one's way in a board's content. */

import { remembered } from "../annotation/remembered";
import type { Article, Chain, Concept, Content, Place } from "./state";

export type Located = { article: Article; chain: Chain };

export function placeOf({ article, chain }: Located): Place {
  return { document: article.number, event: chain.events[0]! };
}

export function locate({ articles }: Content, place: Place | null): Located | undefined {
  const article = articles.find(({ number }) => number === place?.document);
  const chain = article?.chains.find(({ events }) => events.includes(place!.event));
  return chain && { article: article!, chain };
}

/** In a finished article, a chain without a concept is meant to have none. */
export function isWaiting(article: Article, chain: Chain): boolean {
  if (chain.concept !== null || article.finished) return false;
  return article.reopened.length === 0 || chain.events.some((event) => article.reopened.includes(event));
}

export const waitingIn = remembered((article: Article) => article.chains.filter((chain) => isWaiting(article, chain)));

/** The first other chain that passes, from `from` onwards or backwards and round again. Without `from`, from the start. */
export function chainAfter(
  { articles }: Content,
  from: Located | undefined,
  direction: 1 | -1,
  passes: (article: Article, chain: Chain) => boolean = () => true,
): Located | undefined {
  const start = from ? articles.indexOf(from.article) : Math.min(direction, 0);
  for (let moved = 0; moved <= articles.length; moved++) {
    const article = articles.at((start + direction * moved) % articles.length);
    const chains = (direction > 0 ? article?.chains : article?.chains.toReversed()) ?? [];
    const ahead = from && moved === 0 ? chains.slice(chains.indexOf(from.chain) + 1) : chains;
    const chain = ahead.find((each) => each !== from?.chain && passes(article!, each));
    if (chain) return { article: article!, chain };
  }
}

export function nextWaiting(content: Content, from: Located | undefined): Located | undefined {
  return chainAfter(content, from, 1, isWaiting);
}

/** Where work on an article starts. */
export function entryTo(article: Article | undefined): Located | undefined {
  const chain = article && (waitingIn(article)[0] ?? article.chains[0]);
  return chain && { article: article!, chain };
}

export type Entry = { concept: Concept; label: string; depth: number };

/** By id, in the order of the taxonomy: each concept is followed by its parts. */
export const taxonomyOf = remembered((concepts: Concept[]) => {
  const parts = new Map<string | null, Concept[]>();
  for (const concept of concepts) {
    if (!parts.get(concept.parent)?.push(concept)) parts.set(concept.parent, [concept]);
  }
  const entries = new Map<string, Entry>();
  function add(parent: string | null, depth: number) {
    for (const concept of parts.get(parent) ?? []) {
      entries.set(concept.id, { concept, label: concept.label || concept.id, depth });
      add(concept.id, depth + 1);
    }
  }
  add(null, 0);
  return entries;
});

/** The article's chains that have a concept, by its id. */
export const linkedIn = remembered(
  (article: Article) =>
    new Map(article.chains.flatMap((chain) => (chain.concept ? [[chain.concept, { article, chain }]] : []))),
);

const chainsByConcept = remembered((articles: Article[]) => {
  const found = new Map<string | null, Located[]>();
  for (const article of articles) {
    for (const chain of article.chains) {
      if (!found.has(chain.concept)) found.set(chain.concept, []);
      found.get(chain.concept)!.push({ article, chain });
    }
  }
  return found;
});

/** In the order of the articles. */
export function chainsOf({ articles }: Content, concept: string): Located[] {
  return chainsByConcept(articles).get(concept) ?? [];
}

/** Articles that nobody has annotated do not count. */
export function isFinished({ articles }: Content): boolean {
  return (
    articles.some(({ finished }) => finished) && articles.every(({ finished, version }) => finished || version === 0)
  );
}
