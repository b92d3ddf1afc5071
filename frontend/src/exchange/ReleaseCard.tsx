import type { Schemas } from "../api/client";
import { useFormat } from "../i18n/format";
import { useLayerName } from "../i18n/layers";
import { projectPath, useProject } from "../shell/project";
import { Table } from "../ui/Table";
import styles from "./exchange.module.css";
import { useT } from "./messages";

const SPLIT_FIGURES = ["documents", "clusters", "tokens", "events", "mentions", "blind_documents"] as const;
const REASONS = ["no_version", "several_versions", "unfinished", "near_duplicate", "moved"] as const;

export function ReleaseCard({ release, isNewest }: { release: Schemas["ReleaseOut"]; isNewest: boolean }) {
  const t = useT();
  const layerName = useLayerName();
  const { moment, number, percent } = useFormat();
  const { name, card } = release;
  const address = `/api/v1${projectPath(useProject().name, "releases", name, "download")}`;
  const leftOut = REASONS.filter((reason) => card.left_out[reason]).map((reason) => `${t(`reason_${reason}`)}: ${number(card.left_out[reason]!)}`);
  return (
    <section className="card stack" aria-label={t("release", { name })}>
      <div className={styles.heading}>
        <div>
          <h2>
            {name} {!card.with_text && <span className="badge">{t("noText")}</span>}
          </h2>
          <p className="muted">
            {moment(card.created_at)} · {card.layers.map((layer) => layerName(layer)).join(", ")}
          </p>
        </div>
        <a className="button" href={address} download>
          {t("download", { size: release.size < 1e6 ? `${number(Math.ceil(release.size / 1e3))} kB` : `${number(Math.round(release.size / 1e6))} MB` })}
        </a>
      </div>
      <details open={isNewest}>
        <summary>{t("dataCard")}</summary>
        <div className={`stack ${styles.dataCard}`}>
          <Table label={t("splitsOf", { name })}>
            <thead>
              <tr>
                <th>{t("split")}</th>
                {SPLIT_FIGURES.map((figure) => (
                  <th key={figure} className="number">
                    {t(`figure_${figure}`)}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {(["train", "dev", "test"] as const).map((split) => (
                <tr key={split}>
                  <th scope="row">{split}</th>
                  {SPLIT_FIGURES.map((figure) => (
                    <td key={figure} className="number">
                      {number(card.splits[split]![figure])}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </Table>
          <dl className={styles.facts}>
            <div>
              <dt>{t("assisted")}</dt>
              <dd>{card.assisted_share === null ? "–" : percent(card.assisted_share)}</dd>
            </div>
            <div>
              <dt>{t("leftOut")}</dt>
              {leftOut.length ? leftOut.map((line) => <dd key={line}>{line}</dd>) : <dd>{t("noneLeftOut")}</dd>}
            </div>
            <div>
              <dt>SHA-256</dt>
              <dd>
                <code>{release.sha256}</code>
              </dd>
            </div>
          </dl>
          {card.agreement.length === 0 ? (
            <p className="muted">{t("noAgreement")}</p>
          ) : (
            <Table label={t("agreementOf", { name })}>
              <thead>
                <tr>
                  <th>{t("agreement")}</th>
                  <th>{t("layer")}</th>
                  <th>{t("measure")}</th>
                  <th className="number">{t("value")}</th>
                  <th className="number">{t("figure_documents")}</th>
                </tr>
              </thead>
              <tbody>
                {card.agreement.map((each, index) => (
                  <tr key={index}>
                    <td>
                      {each.annotators.join(", ")} {each.work === "blind" && <span className="badge">{t("blind")}</span>}
                    </td>
                    <td>{layerName(each.layer)}</td>
                    <td>{each.measure.replace("conll", "CoNLL").replace("f1", "F1").replace("_", " ")}</td>
                    <td className="number">{number(each.value)}</td>
                    <td className="number">{number(each.documents)}</td>
                  </tr>
                ))}
              </tbody>
            </Table>
          )}
        </div>
      </details>
    </section>
  );
}
