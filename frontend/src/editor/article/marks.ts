/** What can be drawn on the text, and how a paragraph is cut into pieces for it. */

import type { Annotation, Event, Mention, Span } from "../../annotation/record";
import { contains, inTextOrder, overlaps } from "../../annotation/span";
import type { Text } from "../../annotation/text";

export type Mark = {
  /**
   * A `line` runs under the text, stacked with the others. A `box` tints it, a `wash` does so faintly and with no edge,
   * and `bold` emphasises it. A `tag` is only its label. `handles` are for dragging the span's edges.
   */
  shape: "line" | "box" | "wash" | "bold" | "selection" | "tag" | "handles";
  span: Span;
  /** A CSS colour. */
  tone?: string;
  /** Not a person's work. */
  dashed?: boolean;
  /** In focus. */
  strong?: boolean;
  /** Shown small, above the span's start. */
  label?: string;
  /** The label is a key to press. */
  keycap?: boolean;
  /** A click on a line reports this. */
  id?: string;
};

/** A stretch in which no mark starts or ends. `lanes` holds the lines from the text downwards. */
export type Piece = { span: Span; marks: Mark[]; lanes: (Mark | undefined)[] };

const DEEPEST_LANE = 4;
const ROLE_TONES = { time: "var(--hue-6)", location: "var(--hue-3)", human: "var(--hue-1)", nonhuman: "var(--hue-2)" };

export function roleTone({ role }: Pick<Mention, "role">): string {
  return role ? ROLE_TONES[role] : "var(--ink-muted)";
}

export function chainTone(number: number): string {
  return `var(--hue-${((number - 1) % 8) + 1})`;
}

/** An event's extent and action. `look` changes the line. */
export function eventMarks(
  event: Pick<Event, "id" | "span" | "action" | "prominence">,
  look: Partial<Mark> = {},
): Mark[] {
  const tone = event.prominence === "main" ? "var(--ink)" : "var(--rule-strong)";
  return [
    { shape: "line", span: event.span, id: event.id, tone, ...look },
    ...event.action.map((span): Mark => ({ shape: "bold", span })),
  ];
}

/** A record at rest: every extent and action. */
export function recordMarks(record: Pick<Annotation, "events">): Mark[] {
  return record.events.flatMap((event) => eventMarks(event));
}

export function marksByBlock(text: Text, marks: readonly Mark[]): Mark[][] {
  const lists = text.blocks.map((): Mark[] => []);
  for (const mark of marks) {
    const last = text.blockAt(mark.span[1] - 1);
    for (let block = text.blockAt(mark.span[0]); block <= last; block++) lists[block]!.push(mark);
  }
  return lists;
}

export function piecesOf(block: Span, marks: readonly Mark[]): Piece[] {
  const inside = marks.flatMap(({ span }) => span).filter((edge) => block[0] < edge && edge < block[1]);
  const edges = [...new Set([...block, ...inside])].sort((one, other) => one - other);
  const lanes = lanesOf(marks);
  return edges.slice(1).map((end, place) => {
    const span: Span = [edges[place]!, end];
    const covers = (mark: Mark) => contains(mark.span, span);
    return { span, marks: marks.filter(covers), lanes: lanes.map((lane) => lane.findLast(covers)) };
  });
}

/** Outer lines lie nearest the text, and a person's before a model's, so that a new one seldom moves the others. */
function lanesOf(marks: readonly Mark[]): Mark[][] {
  const lines = marks.filter(({ shape }) => shape === "line");
  const lanes: Mark[][] = [];
  for (const line of lines.sort(
    (one, other) => Number(!!one.dashed) - Number(!!other.dashed) || inTextOrder(one, other),
  )) {
    const free = lanes.findIndex((lane) => !lane.some(({ span }) => overlaps(span, line.span)));
    (lanes[free < 0 ? Math.min(lanes.length, DEEPEST_LANE) : free] ??= []).push(line);
  }
  return lanes;
}
