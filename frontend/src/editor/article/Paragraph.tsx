import { type CSSProperties, memo, type ReactNode } from "react";

import { equal } from "../../annotation/items";
import type { Span } from "../../annotation/record";
import type { Text } from "../../annotation/text";
import styles from "./article.module.css";
import { LANE } from "./geometry";
import { type Mark, type Piece, piecesOf } from "./marks";

type Props = { text: Text; span: Span; marks: readonly Mark[]; headline: boolean };

const OUTSIDE_IN = ["wash", "box", "selection", "bold"] as const;

/** Drawn again only when its own marks change. Labels and handles are empty elements, so they add nothing to the text. */
export const Paragraph = memo(
  function Paragraph({ text, span, marks, headline }: Props) {
    const Tag = headline ? "h2" : "p";
    return (
      <Tag style={{ "--characters": span[1] - span[0] } as CSSProperties}>
        {piecesOf(span, marks).map((piece) => drawn(text, piece))}
      </Tag>
    );
  },
  (old, next) => old.text === next.text && old.headline === next.headline && equal(old.marks, next.marks),
);

function drawn(text: Text, { span, marks, lanes }: Piece) {
  const starts = (mark: Mark) => mark.span[0] === span[0];
  const ends = (mark: Mark) => mark.span[1] === span[1];
  const labelled = marks.filter((mark) => mark.label && starts(mark));
  const handles = marks.find(({ shape }) => shape === "handles");
  const wrapped = OUTSIDE_IN.flatMap((shape) => marks.filter((mark) => mark.shape === shape)).reduceRight<ReactNode>(
    (inner, mark) => (
      <span
        className={classes(mark.shape, mark, starts(mark) && styles.starts, ends(mark) && styles.ends)}
        data-mark={mark.shape}
        style={toned(mark)}
      >
        {inner}
      </span>
    ),
    text.slice(span),
  );
  return (
    <span
      key={span[0]}
      data-start={span[0]}
      className={labelled.length > 0 || handles ? styles.anchor : undefined}
      style={underlined(lanes)}
    >
      {labelled.length > 0 && (
        <span className={styles.labels} aria-hidden>
          {labelled.map((mark, place) => (
            <span key={place} className={classes("label", mark)} data-label={mark.label} style={toned(mark)} />
          ))}
        </span>
      )}
      {handles && starts(handles) && <span className={styles.startHandle} data-fixed-edge={handles.span[1]} />}
      {wrapped}
      {handles && ends(handles) && <span className={styles.endHandle} data-fixed-edge={handles.span[0]} />}
    </span>
  );
}

function classes(name: string, { dashed, strong, keycap }: Mark, ...more: (string | false | undefined)[]): string {
  return [styles[name], dashed && styles.dashed, strong && styles.strong, keycap && styles.keycap, ...more]
    .filter(Boolean)
    .join(" ");
}

function toned({ tone }: Mark) {
  return { "--tone": tone } as CSSProperties;
}

function underlined(lanes: Piece["lanes"]): CSSProperties | undefined {
  const layers = lanes.flatMap((line, lane) => {
    if (!line) return [];
    const paint = line.dashed
      ? `repeating-linear-gradient(90deg, ${line.tone} 0 5px, transparent 0 8px)`
      : `linear-gradient(${line.tone} 0 0)`;
    const thickness = line.strong ? 3 : 2;
    return `${paint} left 0 bottom ${LANE.room + LANE.overlap - lane * LANE.pitch - thickness}px / 100% ${thickness}px no-repeat`;
  });
  return layers.length > 0 ? { paddingBottom: LANE.room, background: layers.join(", ") } : undefined;
}
