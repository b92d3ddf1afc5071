import type { Schemas } from "../api/client";
import { useFormat } from "../i18n/format";
import { Notice } from "../ui/notices";
import { Byline } from "./ArticleList";
import styles from "./clusters.module.css";
import { Histogram } from "./Histogram";
import { useT } from "./messages";

type Report = Schemas["BuildReport"];

export function BuildResult({ report, isTrial }: { report: Report; isTrial: boolean }) {
  const t = useT();
  if (!report.considered) return <Notice>{t("allClustered")}</Notice>;
  if (!isTrial || !report.clusters) {
    return (
      <Notice tone={report.clusters ? "good" : "warning"}>
        <Explanation report={report} />
      </Notice>
    );
  }
  return (
    <section className={`card stack ${styles.trial}`}>
      <div className={styles.beside}>
        <div>
          <h2>{t("trial")}</h2>
          <Explanation report={report} />
        </div>
        <Histogram sizes={report.sizes} />
      </div>
      <div className="columns" aria-live="off">
        {report.sample?.map(({ name, members }) => (
          <div key={members[0]?.number} className={styles.sample}>
            <h3>{name}</h3>
            <ul>
              {members.toReversed().map((article) => (
                <li key={article.number}>
                  {article.title}
                  <Byline article={article} names={3} />
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
    </section>
  );
}

function Explanation({ report }: { report: Report }) {
  const t = useT();
  const { number } = useFormat();
  const figures = { count: report.clusters, clustered: number(report.clustered), considered: number(report.considered) };
  return (
    <>
      <p>
        <strong>{report.clusters ? t("made", figures) : t("madeNone")}</strong>{" "}
        {report.replaced > 0 && t("replaced", { count: report.replaced })}
      </p>
      {report.left.length > 0 && (
        <ul className={styles.left}>
          {report.left.map(({ reason, articles, examples }) => (
            <li key={reason}>
              {t("leftOut", { articles: number(articles) })} {t(reason)}{" "}
              <span className="muted">({examples.join(", ")}{articles > examples.length && ", …"})</span>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
