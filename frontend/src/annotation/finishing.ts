/** Mirrors workflow/steps/finishing.py. */

import { equal } from "./items";
import type { Annotation, Layer } from "./record";

export function finish(record: Annotation, layers: readonly Layer[]): Annotation {
  return { ...reopen(record, layers), layers: [...new Set([...record.layers, ...layers])] };
}

export function reopen(record: Annotation, layers: readonly Layer[]): Annotation {
  return {
    ...record,
    layers: record.layers.filter((layer) => !layers.includes(layer)),
    reopened: record.reopened.filter(({ layer }) => !layers.includes(layer)),
  };
}

export function reopenFor(record: Annotation, item: string, layers: readonly Layer[]): Annotation {
  const onceFinished = new Set([...record.layers, ...record.reopened.map(({ layer }) => layer)]);
  const opened = layers.filter((layer) => onceFinished.has(layer));
  if (opened.length === 0) return record;
  const entries = opened.map((layer) => ({ layer, item }));
  return {
    ...record,
    layers: record.layers.filter((layer) => !opened.includes(layer)),
    reopened: [...record.reopened, ...entries.filter((entry) => !record.reopened.some((old) => equal(old, entry)))],
  };
}

export function settle(record: Annotation, item: string, layers: readonly Layer[]): Annotation {
  const settled = layers.filter((layer) => record.reopened.some((entry) => equal(entry, { layer, item })));
  if (settled.length === 0) return record;
  const reopened = record.reopened.filter((entry) => entry.item !== item || !settled.includes(entry.layer));
  const done = settled.filter((layer) => !reopened.some((entry) => entry.layer === layer));
  return { ...record, reopened, layers: [...record.layers, ...done] };
}
