import type { Schemas } from "../api/client";
import { defineMessages } from "./language";

export type Layer = Schemas["Reopened"]["layer"];

const en: Record<Layer, string> = {
  extents: "Events",
  actions: "Actions",
  prominence: "Main/Background",
  sentiment: "Sentiment",
  realis: "Realis",
  arguments: "Arguments",
  entity_coreference: "Entity chains",
  event_coreference: "Event chains",
  complex_events: "Complex events",
  concepts: "Concepts",
};

const nl: Record<Layer, string> = {
  extents: "Events",
  actions: "Acties",
  prominence: "Hoofd/Achtergrond",
  sentiment: "Sentiment",
  realis: "Realis",
  arguments: "Argumenten",
  entity_coreference: "Entiteitketens",
  event_coreference: "Eventketens",
  complex_events: "Complexe events",
  concepts: "Concepten",
};

export const LAYERS = Object.keys(en) as Layer[];

/** `useLayerName()(layer)` is what the reader calls that layer. */
export const { useT: useLayerName } = defineMessages("layers", { en, nl });
