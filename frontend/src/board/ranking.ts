/** The likeliest concepts for a chain without any model: by shared words, rare ones most, and by nearness in time. */

import type { Entry, Located } from "./reading";
import type { Article, Concept } from "./state";
import { cluesIn, cluesOf, type Wordings, wordingsOf } from "./wording";

export type Ranked = { id: string; shared: string[] };

const ACTION_WEIGHT = 2;
const MENTIONS_WEIGHT = 2;
const RECENCY_WEIGHT = 0.5;
// Pass 4 has already said that two chains of one article are different events.
const SAME_ARTICLE_FACTOR = 0.25;

/** A step leaves most concepts and articles the very same objects. */
function remembered<Key extends object, Value>(compute: (key: Key) => Value) {
  const known = new WeakMap<Key, Value>();
  return (key: Key) => known.get(key) ?? known.set(key, compute(key)).get(key)!;
}

const labelClues = remembered(({ id, label }: Concept) => [...cluesIn(label || id).keys()]);
const conceptsByEvent = remembered(({ chains }: Article) => new Map(chains.flatMap(({ events, concept }) => events.map((event) => [event, concept]))));

export function rankConcepts(current: Located, taxonomy: Map<string, Entry>, articles: Article[], wordings: Wordings): Ranked[] {
  const clues = new Map(wordingsOf(wordings, current).flatMap((event) => [...cluesOf(event)]));
  const found = conceptsWith([...clues.keys()], taxonomy, articles, wordings);
  const order = new Map(articles.map((article, index) => [article, index]));
  const here = order.get(current.article)!;
  const scored = new Map<string, Ranked & { score: number }>();
  for (const id of taxonomy.keys()) scored.set(id, { id, shared: [], score: 0 });
  for (const [clue, ids] of [...found].sort(([, one], [, other]) => one.size - other.size)) {
    const weight = Math.log(1 + taxonomy.size / ids.size) * (clue.startsWith("=") ? ACTION_WEIGHT : 1);
    for (const id of ids) {
      // An import may have added a concept between the reading of the concepts and that of the chains.
      const each = scored.get(id);
      if (!each) continue;
      each.score += weight;
      each.shared.push(clues.get(clue)!);
    }
  }
  for (const each of scored.values()) {
    const { chains } = taxonomy.get(each.id)!;
    const distance = Math.min(...chains.map(({ article }) => Math.abs(order.get(article)! - here)));
    // What was often mentioned tends to be mentioned again, in whatever words.
    each.score += MENTIONS_WEIGHT * Math.log1p(chains.reduce((sum, { chain }) => sum + chain.events.length, 0));
    each.score = distance === 0 ? each.score * SAME_ARTICLE_FACTOR : each.score + RECENCY_WEIGHT / distance;
  }
  scored.delete(current.chain.concept ?? "");
  return [...scored.values()].sort((one, other) => other.score - one.score);
}

/** For each clue, the concepts that have it in their label or in a mention. */
function conceptsWith(clues: string[], taxonomy: Map<string, Entry>, articles: Article[], wordings: Wordings) {
  const found = new Map(clues.map((clue) => [clue, new Set<string>()]));
  for (const { concept } of taxonomy.values()) {
    for (const clue of labelClues(concept)) found.get(clue)?.add(concept.id);
  }
  for (const article of articles) {
    const eventsWith = wordings.get(article.number)?.eventsWith;
    const conceptOf = conceptsByEvent(article);
    for (const [clue, ids] of found) {
      for (const event of eventsWith?.get(clue) ?? []) {
        const concept = conceptOf.get(event);
        if (concept) ids.add(concept);
      }
    }
  }
  return found;
}
