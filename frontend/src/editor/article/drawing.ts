/** The elements of a paragraph's pieces. A long article has thousands, which open sooner without React between. */

import type { Text } from "../../annotation/text";
import styles from "./article.module.css";
import { LANE } from "./geometry";
import type { Mark, Piece } from "./marks";

const INSIDE_OUT = ["bold", "selection", "box", "wash"] as const;

/** Labels and handles are empty elements, so they add nothing to the text. */
export function drawPiece(text: Text, { span, marks, lanes }: Piece): HTMLElement {
  const [start, end] = span;
  let words: HTMLElement | string = text.slice(span);
  for (const shape of INSIDE_OUT) {
    for (const mark of marks.toReversed()) {
      if (mark.shape !== shape) continue;
      const around = marked(shape, mark, mark.span[0] === start && styles.starts, mark.span[1] === end && styles.ends);
      around.setAttribute("data-mark", shape);
      around.append(words);
      words = around;
    }
  }
  const labelled = marks.filter((mark) => mark.label && mark.span[0] === start);
  const handles = marks.find(({ shape }) => shape === "handles")?.span;
  const piece = spanOf(labelled.length > 0 || handles ? styles.anchor : undefined);
  piece.setAttribute("data-start", `${start}`);
  if (lanes.some(Boolean)) piece.style.cssText = underlined(lanes);
  if (labelled.length > 0) piece.append(labels(labelled));
  if (handles?.[0] === start) piece.append(handle(styles.startHandle, handles[1]));
  piece.append(words);
  if (handles?.[1] === end) piece.append(handle(styles.endHandle, handles[0]));
  return piece;
}

/** A piece that is the same stays, and with it the place of a screen reader or of the browser's search. */
export function showPieces(paragraph: HTMLElement, pieces: readonly HTMLElement[]) {
  if (!paragraph.hasChildNodes()) return paragraph.append(...pieces);
  const startOf = (piece: Element) => Number(piece.getAttribute("data-start"));
  const wanted = new Map(pieces.map((piece) => [startOf(piece), piece]));
  for (const old of Array.from(paragraph.children)) {
    if (old.isEqualNode(wanted.get(startOf(old)) ?? null)) wanted.delete(startOf(old));
    else old.remove();
  }
  let next = paragraph.firstElementChild;
  for (const [start, piece] of wanted) {
    while (next && startOf(next) < start) next = next.nextElementSibling;
    paragraph.insertBefore(piece, next);
  }
}

function spanOf(className: string | undefined): HTMLElement {
  const element = document.createElement("span");
  if (className) element.className = className;
  return element;
}

function marked(name: string, { dashed, strong, keycap, tone }: Mark, ...more: (string | false | undefined)[]) {
  const classes = [styles[name], dashed && styles.dashed, strong && styles.strong, keycap && styles.keycap, ...more];
  const element = spanOf(classes.filter(Boolean).join(" "));
  if (tone) element.style.setProperty("--tone", tone);
  return element;
}

function labels(marks: readonly Mark[]): HTMLElement {
  const row = spanOf(styles.labels);
  row.setAttribute("aria-hidden", "true");
  for (const mark of marks) row.appendChild(marked("label", mark)).setAttribute("data-label", mark.label!);
  return row;
}

function handle(className: string | undefined, fixedEdge: number): HTMLElement {
  const element = spanOf(className);
  element.setAttribute("data-fixed-edge", `${fixedEdge}`);
  return element;
}

function underlined(lanes: Piece["lanes"]): string {
  const layers = lanes.flatMap((line, lane) => {
    if (!line) return [];
    const paint = line.dashed
      ? `repeating-linear-gradient(90deg, ${line.tone} 0 5px, transparent 0 8px)`
      : `linear-gradient(${line.tone} 0 0)`;
    const thickness = line.strong ? 3 : 2;
    return `${paint} left 0 bottom ${LANE.room + LANE.overlap - lane * LANE.pitch - thickness}px / 100% ${thickness}px no-repeat`;
  });
  return `padding-bottom: ${LANE.room}px; background: ${layers.join(", ")}`;
}
