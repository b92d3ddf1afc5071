/** Where a document opens: at what its address names, or else where this person stopped. */

import type { Span } from "../../annotation/record";
import type { Work } from "../desk/desk";
import { startOf } from "../desk/moving";
import { firstUnfinished, groupLayers, PASSES } from "../desk/passes";
import { focusOn, type View } from "../desk/view";
import type { OpenDocument } from "./document";

type Place = Pick<View, "pass" | "layer" | "event" | "mention" | "caret"> & { scroll: number };

const PLACES_KEPT = 200;

function storeOf({ address }: OpenDocument): string {
  return `samenloop.places\n${address.user}`;
}

function placesOf(opened: OpenDocument): [string, Place][] {
  return JSON.parse(localStorage.getItem(storeOf(opened)) ?? "[]");
}

function nameOf({ about }: OpenDocument): string {
  return `${about.number} ${about.annotator}`;
}

export function rememberPlace(opened: OpenDocument, { pass, layer, event, mention, caret }: View, scroll: number) {
  const others = placesOf(opened).filter(([name]) => name !== nameOf(opened));
  const places = [...others, [nameOf(opened), { pass, layer, event, mention, caret, scroll }]];
  localStorage.setItem(storeOf(opened), JSON.stringify(places.slice(-PLACES_KEPT)));
}

export function firstPlace(opened: OpenDocument, work: Work, search: URLSearchParams): { view: View; scroll: number } {
  const stored = placesOf(opened).find(([name]) => name === nameOf(opened))?.[1];
  const layers = groupLayers(work.complexEvents);
  const usual = stored ?? firstUnfinished(work.state.record, work.complexEvents) ?? { pass: 3, layer: layers[0]! };
  const pass = PASSES.find((each) => `${each}` === search.get("pass")) ?? usual.pass;
  const layer = layers.includes(usual.layer) ? usual.layer : layers[0]!;
  const view = { pass, layer, dialog: null };
  const event = work.state.record.events.find(({ id }) => id === search.get("event"))?.id;
  const selection = spanIn(search.get("span") ?? "", work.text.length);
  if (event)
    return { view: { ...view, ...focusOn({ event }), layer: pass === 4 ? "event_coreference" : layer }, scroll: 0 };
  if (selection) return { view: { ...view, ...focusOn({ selection, caret: selection }) }, scroll: 0 };
  if (stored?.pass !== pass) return { view: { ...view, ...startOf(work, view) }, scroll: 0 };
  return {
    view: { ...view, ...focusOn({ event: stored.event, mention: stored.mention, caret: stored.caret }) },
    scroll: stored.scroll,
  };
}

function spanIn(parameter: string, length: number): Span | null {
  const [, start, end] = /^(\d+)-(\d+)$/.exec(parameter)?.map(Number) ?? [];
  return start !== undefined && end !== undefined && start < end && end <= length ? [start, end] : null;
}
