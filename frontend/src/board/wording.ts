/** The words of the events, which arrive a few articles at a time. */

import { remembered } from "../annotation/remembered";
import type { Schemas } from "../api/client";
import { opensClause, saysLittle } from "./functionWords";
import type { Located } from "./reading";
import type { Article } from "./state";

export type Wording = Schemas["BoardEvent"] & { searchable: string };

type ArticleWording = { version: number; events: Map<string, Wording>; clues: Set<string> };
export type Wordings = ReadonlyMap<number, ArticleWording>;

const STEM_LENGTH = 6;
const LABEL_LENGTH = 90;

const stems = new Map<string, string | null>();

export function plain(text: string): string {
  return text
    .normalize("NFD")
    .replace(/[\p{M}\u00ad]/gu, "")
    .toLowerCase();
}

/** Stems that may tie two wordings together, each with the word as it is written. Short words seldom do. */
export function cluesIn(text: string): Map<string, string> {
  const words = text.match(/[\p{L}\p{M}\u00ad]{4,}|\p{Lu}\p{L}{2}|\d+(?:[.,]\d+)*/gu) ?? [];
  const clues = new Map<string, string>();
  for (const word of words) {
    if (!stems.has(word)) stems.set(word, saysLittle(word) ? null : plain(word).slice(0, STEM_LENGTH));
    const stem = stems.get(word);
    if (stem) clues.set(stem, word);
  }
  return clues;
}

/** The action's lemma is a clue of its own, and starts with `=`. */
function findClues({ extent, lemma, arguments: given }: Wording) {
  const clues = cluesIn([extent, ...given.map(({ text }) => text)].join(" "));
  return lemma && !saysLittle(lemma) ? clues.set(`=${lemma}`, lemma) : clues;
}

/** Kept only for the events that a ranking reads: those of a whole large cluster would make every step slower. */
export const cluesOf = remembered(findClues);

export function withWordings(
  known: Wordings,
  articles: Pick<Article, "number" | "version">[],
  events: Schemas["BoardEvent"][],
): Wordings {
  const all = new Map(known);
  for (const { number, version } of articles) all.set(number, { version, events: new Map(), clues: new Set() });
  for (const event of events) {
    const article = all.get(event.document)!;
    const wording = { ...event, searchable: plain(`${event.extent} ${event.lemma}`) };
    article.events.set(event.id, wording);
    for (const clue of findClues(wording).keys()) article.clues.add(clue);
  }
  return all;
}

/** Empty until the article's words have arrived. */
export function wordingsOf(wordings: Wordings, { article, chain }: Located): Wording[] {
  return chain.events.flatMap((id) => wordings.get(article.number)?.events.get(id) ?? []);
}

export function actionText({ passage }: Wording): string {
  return passage.marked.filter((_, index) => index % 2 === 0).join(" … ");
}

/** A chain's first event is mostly its fullest, but a bare noun says too little and a subordinate clause reads badly. */
export function labelFor(events: Wording[]): string {
  const extents = events.map((event) => event.extent);
  const full = extents.filter((each) => each.split(" ").length > 2);
  const extent = full.find((each) => !opensClause(each.split(" ")[0]!)) ?? full[0] ?? extents[0] ?? "";
  const text = extent.replace(/\s+/g, " ").trim();
  const points = [...text];
  const short =
    points.length > LABEL_LENGTH ? `${points.slice(0, LABEL_LENGTH).join("").replace(/ \S*$/, "")} …` : text;
  return short.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}
