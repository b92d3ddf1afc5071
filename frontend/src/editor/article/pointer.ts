/** Clicks and drags in the article, as offsets. Knows the DOM, but not React. */

import type { Span } from "../../annotation/record";
import { hull } from "../../annotation/span";
import type { Text } from "../../annotation/text";
import type { Geometry } from "./geometry";

/** A click has no `offset` if it is beside the text, and a `line` if it is on one. */
export type Gesture =
  | { kind: "click"; offset: number | null; line: string | null; modified: boolean }
  | { kind: "drag"; span: Span; modified: boolean }
  | { kind: "resize"; span: Span };

export type Listener = {
  onGesture(gesture: Gesture): void;
  onDragging(span: Span | null): void;
  lineAt(offset: number, lane: number): string | null;
};

/** `anchor` is the end that stays. */
type Press = { x: number; y: number; anchor: number; resizing: boolean; moved: boolean };

const DRAG_PIXELS = 5;

/** With `dragging` off, a drag selects text as on any page. */
export function watchPointer(
  article: HTMLElement,
  text: Text,
  geometry: Geometry,
  listener: Listener,
  dragging: boolean,
) {
  const watching = new AbortController();
  const on = <Name extends keyof HTMLElementEventMap>(name: Name, handle: (event: HTMLElementEventMap[Name]) => void) =>
    article.addEventListener(name, handle, { signal: watching.signal });
  let press: Press | null = null;

  function dragged({ anchor }: Press, event: PointerEvent): Span | null {
    const { caret, character } = geometry.hit(event.clientX, event.clientY);
    const span = hull([anchor, anchor], [caret, caret]);
    if (event.altKey || event.ctrlKey || event.metaKey) return text.snapToCharacters(span);
    return text.snap(caret === anchor && character !== null ? [character, character + 1] : span);
  }

  function end() {
    press = null;
    listener.onDragging(null);
  }

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    const { clientX: x, clientY: y } = event;
    const fixedEdge = (event.target as HTMLElement).dataset.fixedEdge;
    press = {
      x,
      y,
      anchor: fixedEdge ? Number(fixedEdge) : geometry.hit(x, y).caret,
      resizing: !!fixedEdge,
      moved: false,
    };
    if (dragging) article.setPointerCapture(event.pointerId);
  });
  on("mousedown", (event) => {
    if (!dragging || event.button !== 0) return;
    event.preventDefault();
    article.focus({ preventScroll: true });
  });
  on("pointermove", (event) => {
    if (!press) return;
    press = {
      ...press,
      moved: press.moved || Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_PIXELS,
    };
    if (press.moved && dragging) listener.onDragging(dragged(press, event));
  });
  on("pointerup", (event) => {
    if (!press) return;
    if (!press.moved) {
      const { character: offset, lane } = geometry.hit(press.x, press.y);
      const line = offset === null || lane === null ? null : listener.lineAt(offset, lane);
      const modified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
      listener.onGesture({ kind: "click", offset, line, modified });
    } else if (dragging) {
      const span = dragged(press, event);
      if (span)
        listener.onGesture(
          press.resizing ? { kind: "resize", span } : { kind: "drag", span, modified: event.shiftKey },
        );
    }
    end();
  });
  on("pointercancel", end);
  return () => watching.abort();
}
