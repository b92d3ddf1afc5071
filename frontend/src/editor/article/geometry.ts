/** Between places on the screen and offsets in the text. Browsers differ in their caret-from-point calls; ranges work in all. */

import type { Span } from "../../annotation/record";
import { bisect } from "../../annotation/span";
import type { Text } from "../../annotation/text";

/** In pixels. The first lane lies in the room that the font leaves under its descenders. */
export const LANE = { pitch: 4, overlap: 1, room: 19 };
const ABOVE_LETTERS = 3;
const NEAR = 6;

/** `character` is the one under the point, if any; `lane` is set where the point is below the letters. */
export type Hit = { caret: number; character: number | null; lane: number | null };

export class Geometry {
  constructor(
    private readonly article: HTMLElement,
    private readonly text: Text,
  ) {}

  hit(x: number, y: number): Hit {
    const blocks = this.article.children;
    const place = Math.min(
      bisect(blocks.length, (each) => blocks[each]!.getBoundingClientRect().bottom > y),
      blocks.length - 1,
    );
    const [start, end] = this.text.blocks[place]!;
    const lineHeight = parseFloat(getComputedStyle(blocks[place]!).lineHeight);
    const linesBelow = (rect: DOMRect) => Math.floor((y - rect.top + ABOVE_LETTERS) / lineHeight);
    const isAhead = (rect: DOMRect) => linesBelow(rect) < 0 || (linesBelow(rect) === 0 && x < rect.right);
    const found = bisect(end - start, (count) => {
      const span = this.characterFrom(start + count, end);
      return !span || isAhead(this.rectOf(span));
    });
    const span = this.characterFrom(start + found, end);
    if (!span) return { caret: end, character: null, lane: null };
    const rect = this.rectOf(span);
    if (linesBelow(rect) !== 0 || x < rect.left - NEAR) return { caret: span[0], character: null, lane: null };
    const below = y - rect.bottom + LANE.overlap + 1;
    return {
      caret: span[x > rect.left + rect.width / 2 ? 1 : 0],
      character: span[0],
      lane: below < 0 ? null : Math.floor(below / LANE.pitch),
    };
  }

  /** Of the last line, if the span has several. */
  rectOf([start, end]: Span): DOMRect {
    const range = new Range();
    range.setStart(...this.position(start, start));
    range.setEnd(...this.position(end, end - 1));
    return [...range.getClientRects()].findLast(({ width }) => width > 0) ?? range.getBoundingClientRect();
  }

  pieceAt(offset: number): HTMLElement {
    const pieces = this.article.children[this.text.blockAt(offset)]!.children as HTMLCollectionOf<HTMLElement>;
    return pieces[bisect(pieces.length, (place) => Number(pieces[place]!.dataset.start) > offset) - 1]!;
  }

  /** White space can be collapsed, and then has no place on the screen. */
  private characterFrom(offset: number, limit: number): Span | null {
    const token = this.text.tokenAfter(offset);
    return token && token[0] < limit && offset < limit ? this.text.character(Math.max(offset, token[0])) : null;
  }

  private position(offset: number, within: number): [Node, number] {
    const piece = this.pieceAt(within);
    const node = document.createTreeWalker(piece, NodeFilter.SHOW_TEXT).nextNode()!;
    return [node, this.text.units(offset) - this.text.units(Number(piece.dataset.start))];
  }
}
