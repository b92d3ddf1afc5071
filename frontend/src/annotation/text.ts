/** A document's text. Every offset here counts code points; JavaScript's UTF-16 units stop at this class. */

import type { Span } from "./record";
import { bisect, overlaps, sameSpan } from "./span";

const WORD = String.raw`[\p{L}\p{N}_][\p{L}\p{N}\p{M}_\u00ad\u200c\u2060]*`;
const JOINER = String.raw`(?:[-\u2010\u2011'’&@]|(?<=\d)[.,:/](?=\d)|\.(?=(?:nl|be|com|org|net|eu)\b))`;
const MODIFIERS = String.raw`[\p{M}\p{Emoji_Modifier}\u{e0020}-\u{e007f}]*`;
const TOKEN = new RegExp(
  [
    String.raw`(?:\p{L}\.){2,}`,
    `${WORD}(?:${JOINER}${WORD})*`,
    String.raw`['’][stnk](?=[\s-])(?:-${WORD})?`,
    String.raw`\p{Regional_Indicator}{2}`,
    String.raw`[^\s\u00ad\u200b-\u200f\u2060]${MODIFIERS}(?:\u200d[^\s\p{L}\p{N}]${MODIFIERS})*`,
  ].join("|"),
  "gu",
);
const CLOSING = /^[.,;:!?…]$/;
const QUOTE = /^["'‘’“”„«»]$/;
const LINE_BREAK = /[\n\r\u2029]\s*/g;
const LONGEST_BLOCK = 4000;

// Made on first use, which spares each page's start the loading of its tables.
let graphemes: Intl.Segmenter | undefined;

export class Text {
  readonly length: number;
  /** The paragraphs, each with the white space after it; a very long one is cut at sentences. Together they are the text. */
  readonly blocks: readonly Span[];
  readonly sentences: readonly Span[];
  /** The UTF-16 places of the characters that take two units. */
  private readonly astral: number[];
  private readonly tokensByBlock = new Map<number, Span[]>();

  constructor(
    readonly content: string,
    sentences: readonly Span[] | null,
  ) {
    this.astral = Array.from(content.matchAll(/[\u{10000}-\u{10ffff}]/gu), (match) => match.index);
    this.length = content.length - this.astral.length;
    this.sentences = (sentences ?? []).toSorted((one, other) => one[0] - other[0]);
    this.blocks = this.paragraphs().flatMap((paragraph) => this.cut(paragraph));
  }

  units(offset: number): number {
    return offset + bisect(this.astral.length, (count) => this.astral[count]! - count >= offset);
  }

  offset(units: number): number {
    return units - bisect(this.astral.length, (count) => this.astral[count]! >= units);
  }

  slice([start, end]: Span): string {
    return this.content.slice(this.units(start), this.units(end));
  }

  /** The words of the spans on one line, as a label shows them. */
  quote(spans: readonly Span[], longest = 60): string {
    const parts = spans.map(([start, end]) => {
      const words = this.slice([start, Math.min(end, start + longest)]).replace(/\s+/g, " ");
      return end - start > longest ? `${words.replace(/ \S*$/, "")}…` : words;
    });
    return parts.join(" … ");
  }

  blockAt(offset: number): number {
    return Math.min(firstEndingAfter(this.blocks, offset), this.blocks.length - 1);
  }

  sentenceNumber(offset: number): number {
    return Math.min(firstEndingAfter(this.sentences, offset) + 1, this.sentences.length);
  }

  /** Where an import gave no sentence, the paragraph stands in. */
  sentenceAt(offset: number): Span {
    const sentence = this.sentences[firstEndingAfter(this.sentences, offset)];
    return sentence && sentence[0] <= offset ? sentence : this.blocks[this.blockAt(offset)]!;
  }

  /** The first token that ends after the offset. */
  tokenAfter(offset: number): Span | undefined {
    for (let block = this.blockAt(offset); block < this.blocks.length; block++) {
      const tokens = this.tokens(block);
      const token = tokens[firstEndingAfter(tokens, offset)];
      if (token) return token;
    }
    return undefined;
  }

  /** The last token that starts before the offset. */
  tokenBefore(offset: number): Span | undefined {
    for (let block = this.blockAt(offset); block >= 0; block--) {
      const token = this.tokens(block).findLast(([start]) => start < offset);
      if (token) return token;
    }
    return undefined;
  }

  isToken(span: Span): boolean {
    const token = this.tokenAfter(span[0]);
    return !!token && sameSpan(token, span);
  }

  /** The nearest token in that direction that is more than a punctuation mark. */
  word(offset: number, direction: 1 | -1): Span | undefined {
    const next = (from: number) => (direction > 0 ? this.tokenAfter(from) : this.tokenBefore(from));
    let token = next(offset);
    while (token && /^\p{P}$/u.test(this.slice(token))) token = next(token[direction > 0 ? 1 : 0]);
    return token;
  }

  /** What a reader sees as one character: a letter with its accents, or a whole emoji. */
  character(offset: number): Span {
    const block = this.blocks[this.blockAt(offset)]!;
    const first = this.units(block[0]);
    const found = (graphemes ??= new Intl.Segmenter())
      .segment(this.slice(block))
      .containing(this.units(Math.min(offset, this.length - 1)) - first)!;
    return [this.offset(first + found.index), this.offset(first + found.index + found.segment.length)];
  }

  /** Out to whole tokens, and in past outer spaces, closing punctuation and a quotation mark that has no partner. */
  snap(span: Span): Span | null {
    let [first, last] = [this.tokenAfter(span[0]), this.tokenBefore(span[1])];
    while (first && last && first[0] < last[1]) {
      const kept: Span = [first[0], last[1]];
      const unpaired = (token: Span) => QUOTE.test(this.slice(token)) && this.quotationMarks(kept) % 2 === 1;
      if (CLOSING.test(this.slice(last)) || unpaired(last)) last = this.tokenBefore(last[0]);
      else if (CLOSING.test(this.slice(first)) || unpaired(first)) first = this.tokenAfter(first[1]);
      else return kept;
    }
    return null;
  }

  /** For a part of a word: only out to whole characters, and in past outer spaces. */
  snapToCharacters(span: Span): Span | null {
    const [first, last] = [this.tokenAfter(span[0]), this.tokenBefore(span[1])];
    if (!first || !last) return null;
    const [start, end] = [Math.max(span[0], first[0]), Math.min(span[1], last[1])];
    return start < end ? [this.character(start)[0], this.character(end - 1)[1]] : null;
  }

  private quotationMarks(span: Span): number {
    return this.matches(TOKEN, span).filter((token) => QUOTE.test(this.slice(token))).length;
  }

  private tokens(block: number): Span[] {
    if (!this.tokensByBlock.has(block)) this.tokensByBlock.set(block, this.matches(TOKEN, this.blocks[block]!));
    return this.tokensByBlock.get(block)!;
  }

  private matches(pattern: RegExp, within: Span): Span[] {
    const first = this.units(within[0]);
    return Array.from(this.slice(within).matchAll(pattern), ({ index, 0: match }) => [
      this.offset(first + index),
      this.offset(first + index + match.length),
    ]);
  }

  /** A line break inside a sentence is hard wrapping, and ends no paragraph. */
  private paragraphs(): Span[] {
    const ends = this.matches(LINE_BREAK, [0, this.length]).flatMap(([start, end]) => {
      const sentence = this.sentences[firstEndingAfter(this.sentences, end)];
      return start === 0 || (sentence && sentence[0] < start) ? [] : end;
    });
    const edges = [...new Set([0, ...ends, this.length])];
    return edges.slice(1).map((end, place) => [edges[place]!, end]);
  }

  private cut([start, end]: Span): Span[] {
    const pieces: Span[] = [];
    while (end - start > LONGEST_BLOCK) {
      const latter: Span = [start + LONGEST_BLOCK / 2, start + LONGEST_BLOCK];
      const sentence = this.sentences[firstEndingAfter(this.sentences, latter[0]) + 1];
      const atSentence = sentence && overlaps(sentence, latter) && sentence[0] > start;
      const cut = atSentence ? sentence[0] : (this.matches(/ /g, latter).at(-1)?.[1] ?? latter[1]);
      pieces.push([start, cut]);
      start = cut;
    }
    return [...pieces, [start, end]];
  }
}

function firstEndingAfter(spans: readonly Span[], offset: number): number {
  return bisect(spans.length, (place) => spans[place]![1] > offset);
}
