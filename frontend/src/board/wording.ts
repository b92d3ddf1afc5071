/** The words of the events, which arrive a few articles at a time. */

import type { Schemas } from "../api/client";
import type { Located } from "./reading";
import type { Article } from "./state";

export type Wording = Schemas["BoardEvent"] & { searchable: string };

/** `eventsWith` gives for each clue the events that have it. */
type ArticleWording = { version: number; events: Map<string, Wording>; eventsWith: Map<string, string[]> };
export type Wordings = ReadonlyMap<number, ArticleWording>;

const STEM_LENGTH = 6;
const LABEL_LENGTH = 90;

export function plain(text: string): string {
  return text.normalize("NFD").replace(/[\p{M}\u00ad]/gu, "").toLowerCase();
}

/** Stems that may tie two wordings together, each with the word as it is written. Short words seldom do. */
export function cluesIn(text: string): Map<string, string> {
  const words = text.match(/[\p{L}\p{M}\u00ad]{4,}|\p{Lu}\p{L}{2}|\d+/gu) ?? [];
  return new Map(words.map((word) => [plain(word).slice(0, STEM_LENGTH), word] as const).filter(([stem]) => !/^(het|een)$/.test(stem)));
}

/** The action's lemma is a clue of its own, and starts with `=`. */
export function cluesOf({ extent, lemma, arguments: given }: Schemas["BoardEvent"]): Map<string, string> {
  const clues = cluesIn([extent, ...given.map(({ text }) => text)].join(" "));
  return lemma ? clues.set(`=${lemma}`, lemma) : clues;
}

export function withWordings(known: Wordings, articles: Pick<Article, "number" | "version">[], events: Schemas["BoardEvent"][]): Wordings {
  const all = new Map(known);
  for (const { number, version } of articles) all.set(number, { version, events: new Map(), eventsWith: new Map() });
  for (const event of events) {
    const { events: byId, eventsWith } = all.get(event.document)!;
    byId.set(event.id, { ...event, searchable: plain(`${event.extent} ${event.lemma}`) });
    for (const clue of cluesOf(event).keys()) if (!eventsWith.get(clue)?.push(event.id)) eventsWith.set(clue, [event.id]);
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

/** A chain's first event is mostly its fullest, but a bare noun in a headline says too little. */
export function labelFor(events: Wording[]): string {
  const { extent = "" } = events.find((event) => event.extent.split(" ").length > 2) ?? events[0] ?? {};
  const text = extent.replace(/\s+/g, " ").trim();
  const points = [...text];
  const short = points.length > LABEL_LENGTH ? `${points.slice(0, LABEL_LENGTH).join("").replace(/ \S*$/, "")} …` : text;
  return short.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}
