import { useFormat } from "../i18n/format";
import styles from "./clusters.module.css";
import { useT } from "./messages";
import type { Article } from "./queries";

const MOST_LANES = 6;

/** A lane per source and a dot per article. An outsider that is being looked at shows where it would fall. */
export function Timeline({ members, current }: { members: Article[]; current: Article | undefined }) {
  const t = useT();
  const { date } = useFormat();
  const shown = current && !members.includes(current) ? [...members, current] : members;
  const dated = shown.filter((article) => article.published);
  const days = dated.map((article) => article.published!).toSorted();
  const [first, last] = [days[0], days.at(-1)];
  if (!first || !last) return null;
  const length = Date.parse(last) - Date.parse(first);
  const place = (article: Article) => (length ? (Date.parse(article.published!) - Date.parse(first)) / length : 0.5);
  const sourceOf = (article: Article) => article.source || t("noSource");
  const sources = [...new Set(dated.map(sourceOf))].toSorted();
  const laneOf = (article: Article) => (sources.indexOf(sourceOf(article)) < MOST_LANES ? sourceOf(article) : t("otherSources"));
  const lanes = [...sources.slice(0, MOST_LANES), ...(sources.length > MOST_LANES ? [t("otherSources")] : [])];
  return (
    <div className={`card ${styles.timeline}`} role="img" aria-label={t("timeline", { first: date(first), last: date(last) })}>
      {lanes.map((lane) => (
        <div key={lane}>
          <span>{lane}</span>
          <div className={styles.lane}>
            {dated
              .filter((article) => laneOf(article) === lane)
              .map((article) => (
                <i
                  key={article.number}
                  title={`${date(article.published)}: ${article.title}`}
                  className={article === current ? styles.current : undefined}
                  style={{ left: `${100 * place(article)}%` }}
                />
              ))}
          </div>
        </div>
      ))}
      <div>
        <span>{dated.length < shown.length && t("undated", { count: shown.length - dated.length })}</span>
        <div className={styles.axis}>
          <span>{date(first)}</span>
          {length > 0 && <span>{date(last)}</span>}
        </div>
      </div>
    </div>
  );
}
