import { type CSSProperties, memo } from "react";

import { equal } from "../../annotation/items";
import type { Span } from "../../annotation/record";
import type { Text } from "../../annotation/text";
import { drawPiece, showPieces } from "./drawing";
import { type Mark, piecesOf } from "./marks";

type Props = { text: Text; span: Span; marks: readonly Mark[]; headline: boolean };

/** Drawn again only when its own marks change. */
export const Paragraph = memo(
  function Paragraph({ text, span, marks, headline }: Props) {
    const Tag = headline ? "h2" : "p";
    const pieces = piecesOf(span, marks).map((piece) => drawPiece(text, piece));
    return (
      <Tag
        ref={(element) => void (element && showPieces(element, pieces))}
        style={{ "--characters": span[1] - span[0] } as CSSProperties}
      />
    );
  },
  (old, next) => old.text === next.text && old.headline === next.headline && equal(old.marks, next.marks),
);
