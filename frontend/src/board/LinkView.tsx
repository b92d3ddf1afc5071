import { useState } from "react";
import { Link } from "react-router";

import { projectPath } from "../shell/project";
import { Empty, ErrorNotice } from "../ui/notices";
import { useKeys } from "../ui/useKeys";
import { ArticleList } from "./ArticleList";
import { ChainCard } from "./ChainCard";
import { useBoard } from "./context";
import { useT } from "./messages";
import { type Linked, Offers } from "./Offers";
import { chainAfter, entryTo, isFinished, type Located } from "./reading";
import styles from "./styles/linking.module.css";

export function LinkView({ current, error }: { current: Located | undefined; error: unknown }) {
  const t = useT();
  const { address, content, wordings, editable, show } = useBoard();
  const [linked, setLinked] = useState<Linked | null>(null);
  const withChains = content.articles.filter(({ chains }) => chains.length > 0);

  const move = (direction: 1 | -1) => show(chainAfter(content, current, direction) ?? current);
  function moveArticle(direction: 1 | -1) {
    const index = current ? withChains.indexOf(current.article) + direction : Math.min(direction, 0);
    show(entryTo(withChains.at(index % withChains.length)));
  }
  useKeys({
    ArrowLeft: () => move(-1),
    ArrowRight: () => move(1),
    "Shift+ArrowLeft": () => moveArticle(-1),
    "Shift+ArrowRight": () => moveArticle(1),
  });

  let body;
  if (withChains.length === 0) {
    body = (
      <Empty title={t("nothingYet")}>
        <p>{t("nothingYetHint")}</p>
      </Empty>
    );
  } else if (!current) {
    body = (
      <Empty title={t(isFinished(content) ? "allFinished" : "nothingLeft")}>
        <p>{t("nothingLeftHint")}</p>
        {isFinished(content) && editable && <Link to={projectPath(address.project, "work")}>{t("toWork")}</Link>}
      </Empty>
    );
  } else if (!wordings.has(current.article.number)) {
    body = <ErrorNotice error={error} />;
  } else {
    body = (
      <div className={styles.pair}>
        <ChainCard current={current} linked={linked} onMove={move} />
        {editable && <Offers current={current} onLinked={setLinked} />}
      </div>
    );
  }
  return (
    <main className={styles.linking}>
      <ArticleList current={current?.article} />
      {body}
    </main>
  );
}
