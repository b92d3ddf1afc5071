/** The passes of the guidelines, and the layers that each one fills. Pass 5 is the concept board. */

import { type Annotation, type GroupLayer, type Layer, PROPERTIES } from "../../annotation/record";

export const PASSES = [1, 2, 3, 4] as const;
export type Pass = (typeof PASSES)[number];

/** Pass 4 is done, and finished, one layer at a time. */
export type Stage = { pass: Pass; layer: GroupLayer };

export function groupLayers(complexEvents: boolean): GroupLayer[] {
  return ["entity_coreference", "event_coreference", ...(complexEvents ? (["complex_events"] as const) : [])];
}

export function layersOfPass(pass: Pass | 5, complexEvents: boolean): readonly Layer[] {
  const layers = { 1: ["extents"], 2: ["actions", ...PROPERTIES], 3: ["arguments"], 5: ["concepts"] } as const;
  return pass === 4 ? groupLayers(complexEvents) : layers[pass];
}

export function layersOfStage({ pass, layer }: Stage): readonly Layer[] {
  return pass === 4 ? [layer] : layersOfPass(pass, false);
}

export function passOf(layer: Layer): Pass | 5 {
  return PASSES.find((pass) => layersOfPass(pass, true).includes(layer)) ?? 5;
}

export function areFinished(layers: readonly Layer[], { layers: finished }: Pick<Annotation, "layers">): boolean {
  return layers.every((layer) => finished.includes(layer));
}

export function firstUnfinished(record: Pick<Annotation, "layers">, complexEvents: boolean): Stage | undefined {
  const stages = PASSES.flatMap((pass) => groupLayers(complexEvents).map((layer) => ({ pass, layer })));
  return stages.find((stage) => !areFinished(layersOfStage(stage), record));
}
