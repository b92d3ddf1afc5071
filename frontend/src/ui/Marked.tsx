import type { Schemas } from "../api/client";

/** The middle of a passage: a split action is marked in two places. */
export function Marked({ passage: { marked } }: { passage: Schemas["Passage"] }) {
  return marked.map((part, index) => (index % 2 ? part : <mark key={index}>{part}</mark>));
}
