import { useState } from "react";

import { Checkbox } from "../ui/fields";
import { Empty } from "../ui/notices";
import { Table } from "../ui/Table";
import styles from "./board.module.css";
import { useBoard } from "./context";
import { Origin } from "./Mention";
import { useT } from "./messages";
import { pageAt, Pages } from "./Pages";
import type { Located } from "./reading";
import { actionText, wordingsOf } from "./wording";

const COLUMNS = 12;
const ROWS = 50;

/** Which article reported which event, and in which words. */
export function GridView() {
  const t = useT();
  const { content, taxonomy, showConcept } = useBoard();
  const [firstColumn, setFirstColumn] = useState(0);
  const [firstRow, setFirstRow] = useState(0);
  const [onlyShared, setOnlyShared] = useState(false);
  const columns = pageAt(content.articles, firstColumn, COLUMNS);
  const reported = [...taxonomy.values()].filter(
    ({ chains }) => chains.length > Number(onlyShared) && chains.some(({ article }) => columns.items.includes(article)),
  );
  const rows = pageAt(reported, firstRow, ROWS);
  return (
    <main className={styles.grid}>
      <div className="row">
        <div className="grow">
          <Checkbox label={t("onlyShared")} checked={onlyShared} onChange={({ target }) => setOnlyShared(target.checked)} />
        </div>
        <Pages label={t("concepts")} page={rows} onTurn={setFirstRow} />
        <Pages
          label={t("articles")}
          page={columns}
          onTurn={(first) => {
            setFirstColumn(first);
            setFirstRow(0);
          }}
        />
      </div>
      {reported.length === 0 ? (
        <Empty title={t(taxonomy.size ? "gridEmpty" : "noConceptsYet")} />
      ) : (
        <Table label={t("grid")}>
          <thead>
            <tr>
              <th scope="col">{t("concept")}</th>
              {columns.items.map((article) => (
                <th key={article.number} scope="col" title={article.title}>
                  <span className={styles.articleTitle}>{article.title}</span>
                  <Origin article={article} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.items.map(({ concept, label, depth, chains }) => (
              <tr key={concept.id}>
                <th scope="row">
                  <button type="button" style={{ paddingLeft: `${0.6 + Math.min(depth, 4)}rem` }} onClick={() => showConcept(concept.id)}>
                    {label}
                  </button>
                </th>
                {columns.items.map((article) => (
                  <Cell key={article.number} found={chains.find((each) => each.article === article)} />
                ))}
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </main>
  );
}

function Cell({ found }: { found: Located | undefined }) {
  const t = useT();
  const { wordings, show } = useBoard();
  if (!found) {
    return (
      <td>
        <span className="visually-hidden">{t("notReported")}</span>
      </td>
    );
  }
  const events = wordingsOf(wordings, found);
  return (
    <td data-prominence={events.some(({ prominence }) => prominence === "main") ? "main" : "other"}>
      <button type="button" lang="nl" title={events.map(({ extent }) => extent).join("\n")} onClick={() => show(found)}>
        {[...new Set(events.map(actionText))].join(", ") || "…"}
      </button>
    </td>
  );
}
