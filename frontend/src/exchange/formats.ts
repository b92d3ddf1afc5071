import type { Schemas } from "../api/client";
import { defineMessages } from "../i18n/language";

type Format = Required<Schemas["ExportRequest"]>["format"];
type Texts = Record<Format | `${Format}-hint`, string>;

const en: Texts = {
  jsonl: "Samenloop JSONL",
  "jsonl-hint": "Everything, without loss.",
  "webanno-tsv": "WebAnno TSV 3",
  "webanno-tsv-hint": "For WebAnno and INCEpTION, with the type system.",
  xmi: "UIMA CAS XMI",
  "xmi-hint": "For INCEpTION and cassis, with the type system.",
  brat: "brat",
  "brat-hint": "Standoff files, with their annotation.conf.",
  conll2012: "CoNLL-2012",
  "conll2012-hint": "Chains within each document.",
  "conll2012-clusters": "CoNLL-2012, by cluster",
  "conll2012-clusters-hint": "Chains across documents.",
  corefud: "CorefUD",
  "corefud-hint": "Chains within each document.",
  "corefud-clusters": "CorefUD, by cluster",
  "corefud-clusters-hint": "Chains across documents.",
  "event-pairs": "Event pairs",
  "event-pairs-hint": "Every two events of a document, with their labels.",
  "event-arguments": "Arguments in context",
  "event-arguments-hint": "Each event within its complex event's sentences.",
  xlsx: "Events table, Excel",
  "xlsx-hint": "A row for each event.",
  csv: "Events table, CSV",
  "csv-hint": "A row for each event.",
  skos: "Knowledge bases",
  "skos-hint": "Concepts, as SKOS in Turtle.",
};

const nl: Texts = {
  jsonl: "Samenloop JSONL",
  "jsonl-hint": "Alles, zonder verlies.",
  "webanno-tsv": "WebAnno TSV 3",
  "webanno-tsv-hint": "Voor WebAnno en INCEpTION, met het typesysteem.",
  xmi: "UIMA CAS XMI",
  "xmi-hint": "Voor INCEpTION en cassis, met het typesysteem.",
  brat: "brat",
  "brat-hint": "Standoff-bestanden, met hun annotation.conf.",
  conll2012: "CoNLL-2012",
  "conll2012-hint": "Ketens binnen elk document.",
  "conll2012-clusters": "CoNLL-2012, per cluster",
  "conll2012-clusters-hint": "Ketens over documenten heen.",
  corefud: "CorefUD",
  "corefud-hint": "Ketens binnen elk document.",
  "corefud-clusters": "CorefUD, per cluster",
  "corefud-clusters-hint": "Ketens over documenten heen.",
  "event-pairs": "Eventparen",
  "event-pairs-hint": "Elke twee events van een document, met hun labels.",
  "event-arguments": "Argumenten in context",
  "event-arguments-hint": "Elk event binnen de zinnen van zijn complexe event.",
  xlsx: "Eventtabel, Excel",
  "xlsx-hint": "Een rij per event.",
  csv: "Eventtabel, CSV",
  "csv-hint": "Een rij per event.",
  skos: "Kennisbanken",
  "skos-hint": "Concepten, als SKOS in Turtle.",
};

export const FORMATS = Object.keys(en).filter((key) => !key.endsWith("-hint")) as Format[];

export const { useT: useFormatText } = defineMessages({ en, nl });
