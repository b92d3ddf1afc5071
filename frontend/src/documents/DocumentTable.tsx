import { Link } from "react-router";

import type { Schemas } from "../api/client";
import { useFormat } from "../i18n/format";
import { useProject } from "../shell/project";
import { DeleteButton } from "../team/DeleteButton";
import { Table } from "../ui/Table";
import styles from "./documents.module.css";
import { useT } from "./messages";

type Row = Schemas["DocumentSummary"];

export function DocumentTable({ rows, annotator }: { rows: Row[]; annotator: string | null }) {
  const t = useT();
  const { date } = useFormat();
  const { role } = useProject();
  const whose: Record<string, string> = annotator ? { annotator } : {};
  return (
    <Table label={t("documents")} className={styles.documents}>
      <thead>
        <tr>
          {(["title", "source", "published", "cluster", "passes"] as const).map((column) => (
            <th key={column}>{t(column)}</th>
          ))}
          {role === "admin" && <td />}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.number}>
            <td>
              <Link className={styles.title} to={{ pathname: row.page, search: String(new URLSearchParams(whose)) }}>
                {row.title || row.id}
              </Link>{" "}
              {row.duplicate_of && (
                <span className="badge warning" title={t("duplicateOf", { original: row.duplicate_of })}>
                  {t("duplicate")}
                </span>
              )}
            </td>
            <td className={`muted ${styles.short}`} title={row.source ?? undefined}>
              {row.source}
            </td>
            <td className={`muted ${styles.unbroken}`}>{date(row.published)}</td>
            <td className={styles.short}>
              {row.cluster && (
                <Link to={`?${new URLSearchParams({ ...whose, cluster: String(row.cluster_number) })}`} title={t("onlyCluster")}>
                  {row.cluster}
                </Link>
              )}
            </td>
            <td className={styles.unbroken}>
              <Passes row={row} />
              <Annotators row={row} />
            </td>
            {role === "admin" && (
              <td className={styles.delete}>
                <DeleteButton kind="document" number={row.number} name={row.title || row.id} />
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function Annotators({ row: { annotators, page } }: { row: Row }) {
  return (
    <div className={styles.annotators}>
      {Object.entries(annotators).map(([annotator, passes]) => (
        <Link key={annotator} to={`${page}?${new URLSearchParams({ annotator })}`} data-finished={passes.every(Boolean)}>
          {annotator} {passes.filter(Boolean).length}/{passes.length}
        </Link>
      ))}
    </div>
  );
}

function Passes({ row }: { row: Row }) {
  const t = useT();
  const done = row.passes.flatMap((finished, index) => (finished ? [index + 1] : []));
  const atWork = row.version > 0 ? row.passes.indexOf(false) : -1;
  const label = done.length ? t("passesDone", { done: done.join(", ") }) : t(row.version > 0 ? "inProgress" : "noPassDone");
  return (
    <span className={styles.passes} role="img" aria-label={label} title={label}>
      {row.passes.map((finished, index) => (
        <span key={index} data-finished={finished} data-next={index === atWork}>
          {index + 1}
        </span>
      ))}
    </span>
  );
}
