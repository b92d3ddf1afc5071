import type { Layer } from "../annotation/record";
import { defineMessages } from "./language";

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
  entity_coreference: "Entiteitsketens",
  event_coreference: "Eventketens",
  complex_events: "Complexe events",
  concepts: "Concepten",
};

/** `useLayerName()(layer)` is what the reader calls that layer. */
export const { useT: useLayerName, t: layerName } = defineMessages({ en, nl });
