import type { Layer } from "../annotation/record";
import type { Schemas } from "../api/client";
import { useFormat } from "../i18n/format";
import { useLayerName } from "../i18n/layers";
import { Notice } from "../ui/notices";
import { Table } from "../ui/Table";
import styles from "./exchange.module.css";
import { useT } from "./messages";

export type Preview = Required<Schemas["ImportPreview"]>;

export function PreviewSummary({ preview }: { preview: Preview }) {
  const t = useT();
  const layerName = useLayerName();
  const { date, number } = useFormat();
  if (preview.problems.length > 0) {
    return (
      <Notice tone="error">
        <strong>{t("problems")}</strong>
        <ul lang="en" className={styles.problems}>
          {preview.problems.map((problem, index) => (
            <li key={index}>{problem}</li>
          ))}
        </ul>
      </Notice>
    );
  }
  const listed = (counts: Record<string, number>, name = (key: string) => key) =>
    Object.entries(counts)
      .map(([key, count]) => `${name(key)} (${number(count)})`)
      .join(", ");
  const isAnnotated = Object.keys(preview.annotators).length > 0;
  const facts = {
    format: preview.formats.join(", "),
    newDocuments: number(preview.documents),
    ...(isAnnotated && {
      versions: listed(preview.annotators),
      events: number(preview.events),
      mentions: number(preview.mentions),
      chains: number(preview.chains),
      finished: listed(preview.finished, (layer) => layerName(layer as Layer)) || t("noLayers"),
    }),
  };
  return (
    <>
      <dl className={styles.facts}>
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt>{t(name as keyof typeof facts)}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Table label={t("firstDocuments")} className={styles.samples}>
        <thead>
          <tr>
            <th>{t("document")}</th>
            <th>{t("beginning")}</th>
            <th>{t("source")}</th>
            <th>{t("published")}</th>
          </tr>
        </thead>
        <tbody>
          {preview.samples.map((sample) => (
            <tr key={sample.id}>
              <td>{sample.title ?? sample.id}</td>
              <td>
                <p className={`serif ${styles.beginning}`}>{sample.beginning}</p>
              </td>
              <td>{sample.source}</td>
              <td>{date(sample.published)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </>
  );
}
