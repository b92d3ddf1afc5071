import type { KeyboardEvent, ReactNode } from "react";

import { useFormat } from "../i18n/format";
import styles from "./clusters.module.css";
import { useT } from "./messages";
import type { Article } from "./queries";

type Props = {
  label: string;
  articles: Article[];
  current: Article | undefined;
  onCurrent: (index: number) => void;
  /** For keys that mean something else outside the list, by `event.key`. */
  keys: Record<string, (() => unknown) | false | undefined>;
  /** Without it, the rows have no check boxes. */
  selection?: { numbers: readonly number[]; toggle: (article: Article) => void };
  badges?: (article: Article) => ReactNode;
  actions: (article: Article, tabIndex: number) => ReactNode;
};

/** One stop for the Tab key: the page's own keys move from row to row. */
export function ArticleList({ label, articles, current, onCurrent, keys, selection, badges, actions }: Props) {
  const t = useT();
  const { percent } = useFormat();
  const stop = current && articles.includes(current) ? current : articles[0];

  function onKey(event: KeyboardEvent) {
    const run = keys[event.key];
    if (!run) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) run();
  }

  return (
    <ul className={styles.articles} aria-label={label}>
      {articles.map((article, index) => {
        const tabIndex = article === stop ? 0 : -1;
        return (
          <li key={article.number} aria-current={article === current} onFocus={() => onCurrent(index)} onClick={() => onCurrent(index)}>
            {selection && (
              <input
                type="checkbox"
                tabIndex={tabIndex}
                aria-label={t("select", { title: article.title })}
                checked={selection.numbers.includes(article.number)}
                onChange={() => selection.toggle(article)}
              />
            )}
            <div className="grow">
              <button type="button" className={styles.headline} data-article={article.number} tabIndex={tabIndex} onKeyDown={onKey}>
                {article.title}
              </button>{" "}
              {article.duplicate_of && <span className="badge warning">{t("copyOf", { id: article.duplicate_of })}</span>}{" "}
              {badges?.(article)}
              <Byline article={article} names={5} />
            </div>
            <span className={styles.likeness} title={t("likeness")}>
              {percent(article.likeness)}
              <meter aria-label={t("likeness")} value={article.likeness} max={0.6} />
            </span>
            {actions(article, tabIndex)}
          </li>
        );
      })}
    </ul>
  );
}

/** Source, date, and the names that put the article where it is. */
export function Byline({ article, names }: { article: Article; names: number }) {
  const t = useT();
  const { date } = useFormat();
  return (
    <div className={styles.byline}>
      <span>{[article.source, date(article.published)].filter(Boolean).join(" · ")}</span>
      {article.shared_names.slice(0, names).map((name) => (
        <b key={name}>{name}</b>
      ))}
      {!article.shared_names.length && <em>{t(article.has_names ? "noSharedNames" : "noNames")}</em>}
    </div>
  );
}
