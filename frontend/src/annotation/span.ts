import type { Span } from "./record";

export function contains(outer: Span, inner: Span): boolean {
  return outer[0] <= inner[0] && inner[1] <= outer[1];
}

export function overlaps(one: Span, other: Span): boolean {
  return one[0] < other[1] && other[0] < one[1];
}

export function sameSpan(one: Span, other: Span): boolean {
  return one[0] === other[0] && one[1] === other[1];
}

export function hull(...spans: readonly Span[]): Span {
  return [Math.min(...spans.map((span) => span[0])), Math.max(...spans.map((span) => span[1]))];
}

/** Reading order: of two that start together, the outer one first. */
export function inTextOrder(one: { span: Span }, other: { span: Span }): number {
  return one.span[0] - other.span[0] || other.span[1] - one.span[1];
}

/** The items that contain the span, the innermost first. */
export function around<Item extends { span: Span }>(items: readonly Item[], span: Span): Item[] {
  const length = ({ span: [start, end] }: Item) => end - start;
  return items.filter((item) => contains(item.span, span)).sort((one, other) => length(one) - length(other));
}

/** The first of `count` places for which `reached` holds, given that it holds for all later ones too. */
export function bisect(count: number, reached: (place: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (reached(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
