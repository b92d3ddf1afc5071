import { type CSSProperties, memo } from "react";

import { type Chain, type Item, wordsOf } from "../../annotation/chains";
import { hull } from "../../annotation/span";
import type { Text } from "../../annotation/text";
import { chainTone } from "../article/marks";
import styles from "./chains.module.css";

const BEFORE = 16;
const AFTER = 60;

/** An event or mention on one line, with a little of its sentence around it and that sentence's number. */
export const InContext = memo(function InContext({ text, item }: { text: Text; item: Item }) {
  const words = wordsOf(item);
  const [start, end] = hull(...words);
  const [first, last] = [text.sentenceAt(start)[0], text.sentenceAt(end - 1)[1]];
  const from =
    start - BEFORE <= first ? first : Math.min(text.word(text.tokenAfter(start - BEFORE)![1], 1)?.[0] ?? start, start);
  return (
    <span className={styles.inContext}>
      <span>
        {from > first && "…"}
        {text.slice([from, start])}
        <b>{text.quote(words)}</b>
        {text.slice([end, Math.max(end, Math.min(end + AFTER, last))])}
      </span>
      <small>{text.sentenceNumber(start)}</small>
    </span>
  );
});

export function ChainNumber({ chain: { number } }: { chain: Chain }) {
  if (!number) return null;
  return (
    <span className={styles.number} style={{ "--tone": chainTone(number) } as CSSProperties}>
      {number}
    </span>
  );
}
