import { useState } from "react";

import { Checkbox } from "../ui/fields";
import { Empty } from "../ui/notices";
import { Origin } from "../ui/Origin";
import { Table } from "../ui/Table";
import { useBoard } from "./context";
import { useT } from "./messages";
import { pageAt, Pages } from "./Pages";
import { chainsOf, linkedIn, type Located } from "./reading";
import common from "./styles/common.module.css";
import styles from "./styles/grid.module.css";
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
  const inColumns = new Set(columns.items.flatMap((article) => [...linkedIn(article).keys()]));
  const shown = new Set([...inColumns].filter((id) => !onlyShared || chainsOf(content, id).length > 1));
  // A part stands indented under its whole, also where no article reports that.
  for (const id of shown) shown.add(taxonomy.get(id)?.concept.parent ?? id);
  const reported = [...taxonomy.values()].filter(({ concept }) => shown.has(concept.id));
  const nothing = <span className="visually-hidden">{t("notReported")}</span>;
  const rows = pageAt(reported, firstRow, ROWS);
  return (
    <main className={`${common.pane} ${styles.grid}`}>
      <div className="row">
        <div className="grow">
          <Checkbox
            label={t("onlyShared")}
            checked={onlyShared}
            onChange={({ target }) => setOnlyShared(target.checked)}
          />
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
                  <span className={common.articleTitle}>{article.title}</span>
                  <Origin article={article} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.items.map(({ concept, label, depth }) => (
              <tr key={concept.id}>
                <th scope="row">
                  <button
                    type="button"
                    style={{ paddingLeft: `${0.6 + Math.min(depth, 4)}rem` }}
                    onClick={() => showConcept(concept.id)}
                  >
                    {label}
                  </button>
                </th>
                {columns.items.map((article) => {
                  const found = linkedIn(article).get(concept.id);
                  return found ? <Cell key={article.number} found={found} /> : <td key={article.number}>{nothing}</td>;
                })}
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </main>
  );
}

function Cell({ found }: { found: Located }) {
  const { wordings, show } = useBoard();
  const events = wordingsOf(wordings, found);
  return (
    <td data-prominence={events.some(({ prominence }) => prominence === "main") ? "main" : "other"}>
      <button type="button" lang="nl" title={events.map(({ extent }) => extent).join("\n")} onClick={() => show(found)}>
        {[...new Set(events.map(actionText))].join(", ") || "…"}
      </button>
    </td>
  );
}
