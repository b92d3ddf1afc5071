import type { ReactNode } from "react";

import { type Layer, LAYERS } from "../annotation/record";
import type { Schemas } from "../api/client";
import { useFormat } from "../i18n/format";
import { useLayerName } from "../i18n/layers";
import { Table } from "../ui/Table";
import styles from "./agreement.module.css";
import type { Asked } from "./Disagreements";
import { useT } from "./messages";
import { nameOfValue } from "./values";

type Figures = Schemas["LayerAgreement"];
type Measure = Exclude<keyof Figures, "documents" | "counts" | "intervals" | "confusion">;
type Row = { name: string; layer: Layer; figures: Figures; count: string; measures: string[]; under?: boolean };
type Props = { layers: Partial<Record<Layer, Figures>>; pair: readonly string[]; onAsk: (asked: Asked) => void };

const CHAIN_METRICS = { muc: "MUC", bcub: "B³", ceafe: "CEAFe", lea: "LEA", conll: "CoNLL" };

export function FigureTables({ layers, pair, onAsk }: Props) {
  const t = useT();
  const layerName = useLayerName();
  const all = LAYERS.flatMap((layer) =>
    layers[layer] ? { name: layerName(layer), layer, figures: layers[layer] } : [],
  );
  const having = (measure: Measure) => all.filter(({ figures }) => measure in figures);
  const each = ({ counts }: Figures, prefix = "") => `${counts[`${prefix}first`]} · ${counts[`${prefix}second`]}`;

  const spans = having("f1").map((row) => ({ ...row, count: each(row.figures), measures: ["f1", "overlap_f1"] }));
  const values = all.flatMap((row) =>
    Object.keys(row.figures.confusion).map((of) => {
      const isRole = of === "role" || of === "subtype";
      const prefix = isRole ? `${of}_` : "";
      const measures = ["observed", "kappa", "alpha"].map((measure) => prefix + measure);
      return {
        ...row,
        of,
        name: isRole ? t(of) : row.name,
        count: `${row.figures.counts[`${prefix}compared`]}`,
        measures,
      };
    }),
  );
  const metrics = Object.keys(CHAIN_METRICS).map((metric) => `${metric}_f1`);
  const chains = having("conll_f1").flatMap((row) => [
    { ...row, count: `${row.figures.counts.aligned}`, measures: [...metrics, "conll_f1_all_mentions"] },
    { ...row, under: true, count: "", measures: [...metrics.map((metric) => `${metric}_without_singletons`), ""] },
  ]);
  const links = (["part_whole", "type_token"] as const).flatMap((type) =>
    having(`${type}_f1`).map((row) => ({
      ...row,
      name: `${t(type)}: ${row.name}`,
      count: each(row.figures, `${type}_`),
      measures: [`${type}_f1`],
    })),
  );
  const table = (title: string, rows: Row[], counted: string, columns: string[]) =>
    rows.length > 0 && <FigureTable {...{ title, rows, counted, columns, onAsk }} />;
  return (
    <>
      <div className={`columns ${styles.wide}`}>
        {table(t("spans"), spans, t("marked"), [t("exact"), t("overlap")])}
        {table(t("links"), links, t("marked"), ["F1"])}
      </div>
      {table(t("chains"), chains, t("aligned"), [...Object.values(CHAIN_METRICS), t("allMentions")])}
      {table(t("values"), values, t("compared"), [t("observed"), "Cohen κ", "Krippendorff α"])}
      {values.length > 0 && (
        <Section title={t("confusion")}>
          <small>
            {t("confusionOf", { first: pair[0] ?? t("firstOfPair"), second: pair[1] ?? t("secondOfPair") })}
          </small>
          <div className={styles.confusions}>
            {values.map((row) => (
              <Confusion key={row.of} row={row} of={row.of} onAsk={onAsk} />
            ))}
          </div>
        </Section>
      )}
    </>
  );
}

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className={`card ${styles.figures}`}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

type TableProps = Pick<Props, "onAsk"> & { title: string; rows: Row[]; counted: string; columns: string[] };

function FigureTable({ title, rows, counted, columns, onAsk }: TableProps) {
  const t = useT();
  return (
    <Section title={title}>
      <Table label={title}>
        <thead>
          <tr>
            <th>{t("layer")}</th>
            {[t("documents"), counted, ...columns].map((column) => (
              <th key={column} className="number">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, layer, figures, count, measures, under }) => (
            <tr key={layer + measures[0]}>
              <th scope="row" className={under ? styles.under : undefined}>
                {under ? t("withoutSingletons") : name}
              </th>
              <td className="number muted">{!under && figures.documents}</td>
              <td className="number muted">{count}</td>
              {measures.map((measure, place) => (
                <td key={place} className="number">
                  <Figure
                    figures={figures}
                    measure={measure as Measure}
                    hasItems={count !== "0"}
                    onOpen={() => onAsk({ what: `${name}, ${columns[place]}`, layer, measure })}
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </Section>
  );
}

type FigureProps = { figures: Figures; measure: Measure; hasItems: boolean; onOpen: () => void };

function Figure({ figures, measure, hasItems, onOpen }: FigureProps) {
  const t = useT();
  const { fixed } = useFormat();
  const value = figures[measure];
  const isCoefficient = /kappa|alpha/.test(measure);
  if (value === undefined) return null;
  if (value === null) return <small>{t(isCoefficient && hasItems ? "undefined" : "nothing")}</small>;
  const shown = (number: number) => fixed(number, isCoefficient ? 2 : 1);
  return (
    <button type="button" className={styles.figure} aria-haspopup="dialog" onClick={onOpen}>
      <span>{shown(value)}</span> <small>{figures.intervals[measure]?.map(shown).join(" – ")}</small>
    </button>
  );
}

function Confusion({
  row: { name, layer, figures, measures },
  of,
  onAsk,
}: Pick<Props, "onAsk"> & { row: Row; of: string }) {
  const { values, table } = figures.confusion[of]!;
  const names = values.map((value) => nameOfValue(of, value));
  const ask = (first: number, second: number) => {
    const what = `${name}, ${names[first]} / ${names[second]}`;
    onAsk({ what, layer, measure: measures[0]!, first_value: values[first], second_value: values[second] });
  };
  return (
    <Table label={name}>
      <thead>
        <tr>
          <th>{name}</th>
          {names.map((each) => (
            <th key={each} className="number">
              {each}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {table.map((counts, first) => (
          <tr key={first}>
            <th scope="row">{names[first]}</th>
            {counts.map((count, second) => (
              <td key={second} className={`number ${first === second ? styles.agreed : "muted"}`}>
                {first === second || count === 0 ? (
                  count
                ) : (
                  <button
                    type="button"
                    className={styles.figure}
                    aria-haspopup="dialog"
                    onClick={() => ask(first, second)}
                  >
                    <span>{count}</span>
                  </button>
                )}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
