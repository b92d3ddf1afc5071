import {
  type Ref,
  useDeferredValue,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
} from "react";

import { equal } from "../../annotation/items";
import type { Span } from "../../annotation/record";
import { contains, overlaps } from "../../annotation/span";
import type { Text } from "../../annotation/text";
import styles from "./article.module.css";
import { Geometry } from "./geometry";
import { type Mark, marksByBlock, piecesOf } from "./marks";
import { Paragraph } from "./Paragraph";
import { type Gesture, watchPointer } from "./pointer";
import { useVisible } from "./useVisible";

export type ArticleHandle = {
  focus(): void;
  /** Scrolls no further than it takes. */
  reveal(span: Span): void;
  rectOf(span: Span): DOMRect;
  /** The stretch of the text between two heights in the window. */
  between(top: number, bottom: number): Span;
};

type Props = {
  text: Text;
  marks: readonly Mark[];
  /** If the text opens with it, that line is set as the headline. */
  title?: string | null;
  language?: string | null;
  /** Drags are gestures too. Without it, they select text as on any page. */
  marking?: boolean;
  onGesture?: (gesture: Gesture) => void;
  ref?: Ref<ArticleHandle>;
};

/** Past this many characters, some five screens, the browser lays out only the paragraphs near the window. */
const LONG_TEXT = 6000;

/** A text with marks on it. Its text content is exactly the document's text, and no mark moves a letter. */
export function Article({ text, marks, title, language, marking = false, onGesture, ref }: Props) {
  const element = useRef<HTMLElement>(null);
  const [dragged, setDragged] = useState<Span | null>(null);
  const byBlock = useMemo(() => marksByBlock(text, marks), [text, marks]);
  const isLong = text.length > LONG_TEXT;
  // A step is shown before the paragraphs outside the window have caught up with it.
  const visible = useVisible(element, isLong ? text : null);
  const lagging = useDeferredValue(isLong ? byBlock : null);
  const isSameText = useDeferredValue(text) === text;
  const marksIn = (block: number) => (isSameText && !visible.has(block) && lagging?.[block]) || byBlock[block]!;
  const report = useEffectEvent((gesture: Gesture) => onGesture?.(gesture));
  const lineAt = useEffectEvent((offset: number, lane: number) => {
    const block = text.blockAt(offset);
    const piece = piecesOf(text.blocks[block]!, byBlock[block]!).find(({ span }) =>
      contains(span, [offset, offset + 1]),
    );
    return piece?.lanes[lane]?.id ?? null;
  });

  useEffect(() => {
    const onDragging = (span: Span | null) => setDragged((old) => (equal(old, span) ? old : span));
    const listener = {
      onDragging,
      onGesture: (gesture: Gesture) => report(gesture),
      lineAt: (offset: number, lane: number) => lineAt(offset, lane),
    };
    return watchPointer(element.current!, text, new Geometry(element.current!, text), listener, marking);
  }, [text, marking]);

  useImperativeHandle(ref, () => {
    const geometry = new Geometry(element.current!, text);
    return {
      focus: () => element.current!.focus({ preventScroll: true }),
      reveal(span) {
        for (const offset of [span[1] - 1, span[0]]) geometry.pieceAt(offset).scrollIntoView({ block: "nearest" });
      },
      rectOf: (span) => geometry.rectOf(span),
      between: (top, bottom) => [geometry.hit(0, top).caret, geometry.hit(0, bottom).caret],
    };
  }, [text]);

  const classes = [styles.article, isLong && styles.long, marking && styles.marking];
  return (
    <article
      ref={element}
      className={classes.filter(Boolean).join(" ")}
      lang={language || "nl"}
      translate="no"
      tabIndex={0}
    >
      {text.blocks.map((span, block) => (
        <Paragraph
          key={block}
          text={text}
          span={span}
          marks={
            dragged && overlaps(dragged, span)
              ? [...byBlock[block]!, { shape: "selection", span: dragged }]
              : marksIn(block)
          }
          headline={block === 0 && text.slice(span).trim() === title?.trim()}
        />
      ))}
    </article>
  );
}
