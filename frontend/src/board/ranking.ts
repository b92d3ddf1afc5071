/** The likeliest concepts for a chain without any model: by shared words, rare ones most, and by nearness in time. */

import { remembered } from "../annotation/remembered";
import { linkedIn, type Located } from "./reading";
import type { Article, Concept, Content } from "./state";
import { cluesIn, cluesOf, type Wordings, wordingsOf } from "./wording";

export type Ranked = { id: string; shared: string[] };
/** `distance` counts articles. */
type Evidence = { clues: Set<string>; mentions: number; distance: number };

const ACTION_WEIGHT = 2;
const MENTIONS_WEIGHT = 2;
const RECENCY_WEIGHT = 0.5;
// Pass 4 has already said that two chains of one article are different events.
const SAME_ARTICLE_FACTOR = 0.25;

// What is read of a large cluster, so that a step takes no longer there.
const NEAREST_ARTICLES = 12;
const ARTICLES_WITH_A_RARE_WORD = 4;
const NEWEST_CONCEPTS = 30;

const labelClues = remembered(({ id, label }: Concept) => cluesIn(label || id));

export function rankConcepts(current: Located, content: Content, wordings: Wordings): Ranked[] {
  const words = new Map(wordingsOf(wordings, current).flatMap((event) => [...cluesOf(event)]));
  const evidence = evidenceFor([...words.keys()], current.article, content, wordings);
  const spread = new Map<string, number>();
  for (const { clues } of evidence.values()) for (const clue of clues) spread.set(clue, (spread.get(clue) ?? 0) + 1);
  const weightOf = (clue: string) =>
    Math.log(1 + evidence.size / spread.get(clue)!) * (clue.startsWith("=") ? ACTION_WEIGHT : 1);
  const ranked = [...evidence].flatMap(([id, { clues, mentions, distance }]) => {
    if (id === current.chain.concept || (distance === 0 && clues.size === 0)) return [];
    const shared = [...clues].sort((one, other) => spread.get(one)! - spread.get(other)!);
    // What was often mentioned tends to be mentioned again, in whatever words.
    const fit = shared.reduce((sum, clue) => sum + weightOf(clue), MENTIONS_WEIGHT * Math.log1p(mentions));
    const score = distance === 0 ? fit * SAME_ARTICLE_FACTOR : fit + RECENCY_WEIGHT / distance;
    return { id, shared: shared.map((clue) => words.get(clue)!), score };
  });
  return ranked.sort((one, other) => other.score - one.score);
}

/** For each concept that is worth a look: which of the clues its label and its mentions have. */
function evidenceFor(clues: string[], from: Article, { articles, concepts }: Content, wordings: Wordings) {
  const found = new Map<string, Evidence>();
  const about = (id: string) =>
    found.get(id) ?? found.set(id, { clues: new Set(), mentions: 0, distance: Infinity }).get(id)!;
  const here = articles.indexOf(from);
  for (const article of articlesToRead(clues, here, articles, wordings)) {
    const distance = Math.abs(articles.indexOf(article) - here);
    for (const [id, located] of linkedIn(article)) {
      const evidence = about(id);
      evidence.mentions += located.chain.events.length;
      evidence.distance = Math.min(evidence.distance, distance);
      for (const event of wordingsOf(wordings, located)) {
        for (const clue of clues) if (cluesOf(event).has(clue)) evidence.clues.add(clue);
      }
    }
  }
  // An import may have added a concept between the reading of the concepts and that of the chains.
  const known = concepts.filter(({ id }, place) => found.has(id) || place >= concepts.length - NEWEST_CONCEPTS);
  for (const concept of known) {
    for (const clue of clues) if (labelClues(concept).has(clue)) about(concept.id).clues.add(clue);
  }
  return new Map(known.map(({ id }) => [id, about(id)]));
}

function articlesToRead(clues: string[], here: number, articles: Article[], wordings: Wordings): Set<Article> {
  const isLinked = ({ chains }: Article) => chains.some(({ concept }) => concept !== null);
  const [before, after] = [articles.slice(0, here).filter(isLinked), articles.slice(here).filter(isLinked)];
  const chosen = new Set([...before.slice(-NEAREST_ARTICLES), ...after.slice(0, NEAREST_ARTICLES)]);
  for (const clue of clues) {
    const holders: Article[] = [];
    for (const article of articles) {
      if (wordings.get(article.number)?.clues.has(clue) && holders.push(article) > ARTICLES_WITH_A_RARE_WORD) break;
    }
    if (holders.length <= ARTICLES_WITH_A_RARE_WORD) for (const article of holders) chosen.add(article);
  }
  return chosen;
}
