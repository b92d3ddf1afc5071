import type { Layer } from "../annotation/record";
import type { Schemas } from "../api/client";
import { useFormat } from "../i18n/format";
import { useLayerName } from "../i18n/layers";
import { shownAs, usePropertyName } from "../i18n/properties";
import { useProject } from "../shell/project";
import styles from "./dashboard.module.css";
import { ChartArea, Histogram } from "./lazyCharts";
import { useT } from "./messages";
import { Bars, Headline, Panel } from "./parts";

type Statistics = Schemas["CorpusStatistics"];

const LABEL_LAYERS = { prominence: "prominence", sentiment: "sentiment", realis: "realis", role: "arguments" } as const;
const CHAINS = [
  { part: "entity_chains", layer: "entity_coreference", unit: "mentionsAxis" },
  { part: "event_chains", layer: "event_coreference", unit: "eventsAxis" },
  { part: "complex_events", layer: "complex_events", unit: "eventsAxis" },
  { part: "concepts", layer: "concepts", unit: "documentsAxis" },
] as const;
const LAST_BIN = 7;

export function Corpus({ corpus }: { corpus: Statistics }) {
  const t = useT();
  const { number } = useFormat();
  const { complex_events } = useProject();
  const measured = (layer: Layer, value: number) => (corpus.finished[layer] ? number(value) : null);
  return (
    <>
      <div className={styles.section}>
        <h2>{t("corpus")}</h2>
        <p className="muted">{t("corpusLead")}</p>
      </div>
      <dl className={`columns ${styles.totals}`}>
        {(["documents", "sentences", "tokens"] as const).map((name) => (
          <Headline key={name} label={t(name)} value={number(corpus[name])} />
        ))}
        <Headline label={t("events")} value={measured("extents", corpus.events)} />
        <Headline label={t("arguments")} value={measured("arguments", corpus.arguments)} />
      </dl>
      <div className={`columns ${styles.quarters}`}>
        {Object.entries(LABEL_LAYERS).map(([name, layer]) => (
          <Labels key={name} layer={layer} counts={corpus.labels[name]!} documents={corpus.finished[layer]!} />
        ))}
      </div>
      <div className={`columns ${styles.quarters}`}>
        {CHAINS.filter(({ layer }) => complex_events || layer !== "complex_events").map(({ part, layer, unit }) => (
          <Chains key={part} layer={layer} unit={t(unit)} chains={corpus[part]} documents={corpus.finished[layer]!} />
        ))}
      </div>
    </>
  );
}

function Labels({ layer, counts, documents }: { layer: Layer; counts: Record<string, number>; documents: number }) {
  const t = useT();
  const layerName = useLayerName();
  const propertyName = usePropertyName();
  const { percent, number } = useFormat();
  const title = layer === "arguments" ? t("roles") : layerName(layer);
  const labelName = (layer === "arguments" ? t : propertyName) as (label: string) => string;
  const whole = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const rows = Object.entries(counts).map(([label, size]) => ({ name: labelName(shownAs(layer, label)), size, whole, figure: percent(size / whole) }));
  return (
    <Panel title={title} note={`${number(whole)} ${t("inDocuments", { count: documents })}`}>
      {whole > 0 && <Bars title={title} kind="label" rows={rows} />}
    </Panel>
  );
}

type ChainProps = { layer: Layer; unit: string; chains: Schemas["ChainStatistics"]; documents: number };

function Chains({ layer, unit, chains: { lengths, chains, singletons, mean_length }, documents }: ChainProps) {
  const t = useT();
  const layerName = useLayerName();
  const { number, percent } = useFormat();
  const title = layer === "concepts" ? t("crossDocument") : layerName(layer);
  // Singletons would dwarf the rest, so they are given in words.
  const bins = Array.from({ length: LAST_BIN - 1 }, (_, index) => ({ range: index + 2 < LAST_BIN ? `${index + 2}` : `${LAST_BIN}+`, count: 0 }));
  for (const [length, count] of Object.entries(lengths)) {
    if (Number(length) > 1) bins[Math.min(Number(length), LAST_BIN) - 2]!.count += count;
  }
  const summary = {
    chains: number(chains),
    mean: mean_length === null ? "–" : number(mean_length),
    singletons: number(singletons),
    share: percent(singletons / (singletons + chains)),
  };
  return (
    <Panel title={title} note={t("inDocuments", { count: documents })}>
      {singletons + chains > 0 && (
        <>
          {chains > 0 && (
            <ChartArea>
              <Histogram bins={bins} title={title} unit={unit} />
            </ChartArea>
          )}
          <small>{t(layer === "concepts" ? "spread" : "chains", summary)}</small>
        </>
      )}
    </Panel>
  );
}
