import { memo, type MouseEvent, useState } from "react";

import { Origin } from "../ui/Origin";
import { useBoard } from "./context";
import { useT } from "./messages";
import { pageAt, Pages } from "./Pages";
import { entryTo, waitingIn } from "./reading";
import type { Article } from "./state";
import styles from "./styles/articles.module.css";
import common from "./styles/common.module.css";

const PAGE_SIZE = 25;

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest", inline: "nearest" });

export function ArticleList({ current }: { current: Article | undefined }) {
  const t = useT();
  const { content, show } = useBoard();
  const { articles } = content;
  const waiting = articles.reduce((sum, article) => sum + waitingIn(article).length, 0);
  // The page follows the current article, unless it has been turned since.
  const [turned, setTurned] = useState<{ from: Article | undefined; first: number }>();
  const page = pageAt(
    articles,
    turned && turned.from === current ? turned.first : articles.indexOf(current!),
    PAGE_SIZE,
  );
  // One stop for the Tab key, however many articles there are.
  const stop = page.items.includes(current!) ? current : page.items.find(({ chains }) => chains.length > 0);

  // One handler for all rows, so that a step draws only the rows that it changes.
  function open({ target }: MouseEvent) {
    const number = (target as Element).closest("button")?.value;
    if (number) show(entryTo(articles.find((article) => String(article.number) === number)));
  }
  return (
    <nav className={styles.articles} aria-label={t("articles")}>
      <p className="eyebrow">{t("toLink", { count: waiting })}</p>
      <ol onClick={open}>
        {page.items.map((article) => (
          <Row key={article.number} article={article} isCurrent={article === current} isStop={article === stop} />
        ))}
      </ol>
      <Pages label={t("articles")} page={page} onTurn={(first) => setTurned({ from: current, first })} />
    </nav>
  );
}

const Row = memo(function Row({
  article,
  isCurrent,
  isStop,
}: {
  article: Article;
  isCurrent: boolean;
  isStop: boolean;
}) {
  const t = useT();
  const waiting = waitingIn(article).length;
  const isEmpty = article.chains.length === 0;
  const state = article.finished ? "finished" : isEmpty ? "noEvents" : "allLinked";
  return (
    <li ref={isCurrent ? reveal : undefined}>
      <button
        type="button"
        value={article.number}
        aria-current={isCurrent}
        disabled={isEmpty}
        tabIndex={isStop ? 0 : -1}
      >
        <span className={common.articleTitle}>{article.title}</span>
        <Origin article={article} />
        <small data-state={waiting ? undefined : state}>{waiting ? t("toLink", { count: waiting }) : t(state)}</small>
      </button>
    </li>
  );
});
