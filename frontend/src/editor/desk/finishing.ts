/** Finishing a pass, and what is left to do in it. */

import type { Item } from "../../annotation/chains";
import { byId } from "../../annotation/items";
import { unsetFields } from "../../annotation/marking";
import { contains, inTextOrder } from "../../annotation/span";
import { t } from "../messages";
import type { Desk } from "./desk";
import { startOf } from "./moving";
import { areFinished, firstUnfinished, layersOfStage } from "./passes";
import type { Outcome } from "./view";

export type Gap = { item: Item; missing: string };

export function isFinished({ view, state }: Desk): boolean {
  return areFinished(layersOfStage(view), state.record);
}

/** In a finished layer, what is unset counts as "no". */
export function gapsOf({ view, state: { record } }: Desk): Gap[] {
  const events = record.events.toSorted(inTextOrder);
  if (view.pass === 2) {
    return events.flatMap((item) =>
      unsetFields(item).length > 0
        ? {
            item,
            missing: unsetFields(item)
              .map((field) => t(field))
              .join(", "),
          }
        : [],
    );
  }
  if (view.pass !== 3) return [];
  const mentions = byId(record.mentions);
  return events.flatMap((event): Gap[] => {
    // A noun such as "de brand" is often an event with nothing but its action.
    const isBare =
      event.arguments.length === 0 &&
      !record.events.some((outer) => outer !== event && contains(outer.span, event.span));
    const unlabelled = event.arguments.map((id) => mentions.get(id)!).filter(({ role }) => !role);
    return [
      ...(isBare ? [{ item: event, missing: t("arguments") }] : []),
      ...unlabelled.map((item) => ({ item, missing: t("role") })),
    ];
  });
}

/** The items that came after this stage was finished. */
export function reopenedBy({ view, state: { record } }: Desk): Item[] {
  const layers = layersOfStage(view);
  const ids = new Set(record.reopened.flatMap(({ layer, item }) => (layers.includes(layer) ? item : [])));
  const items: readonly Item[] = layers.includes("entity_coreference") ? record.mentions : record.events;
  return items.filter(({ id }) => ids.has(id)).sort(inTextOrder);
}

export function hintsOfStage({ hints, view }: Desk) {
  return hints.filter(({ layer }) => layersOfStage(view).includes(layer));
}

export function askToFinish(desk: Desk): Outcome {
  const left = isFinished(desk) ? 0 : gapsOf(desk).length + hintsOfStage(desk).length + desk.offers.length;
  return left > 0 ? { view: { dialog: "finish" } } : finish(desk);
}

/** Goes on to the first stage that is not finished, or else to the next article. */
export function finish(desk: Desk): Outcome {
  const layers = layersOfStage(desk.view);
  const step = isFinished(desk) ? undefined : ({ type: "finish_layers", layers } as const);
  const next = firstUnfinished({ layers: [...desk.record.layers, ...layers] }, desk.complexEvents);
  return next
    ? { step, view: { ...next, ...startOf(desk, next), dialog: null } }
    : { step, view: { dialog: null }, leave: "onward" };
}

export function reopen({ view }: Desk): Outcome {
  return { step: { type: "reopen_layers", layers: layersOfStage(view) } };
}
