import type { ReactNode } from "react";

import styles from "./dashboard.module.css";
import { useT } from "./messages";

export function Headline({ label, value, note }: { label: string; value: string | null; note?: string }) {
  return (
    <div className="card">
      <dt className="eyebrow">{label}</dt>
      <dd>{value ?? "–"}</dd>
      {note && (
        <dd>
          <small>{note}</small>
        </dd>
      )}
    </div>
  );
}

/** Without children, it says that there is nothing to measure. */
export function Panel({ title, note, children }: { title: string; note?: string | false; children: ReactNode }) {
  const t = useT();
  return (
    <section className={`card stack ${styles.panel}`}>
      <div>
        <h2>{title}</h2>
        {note && children && <small>{note}</small>}
      </div>
      {children || <p className="muted">{t("nothingYet")}</p>}
    </section>
  );
}

type Parts = Partial<Record<"finished" | "started" | "label", number>>;

export function Bar({ parts, whole, label }: { parts: Parts; whole: number; label: string }) {
  return (
    <div className={styles.bar} role="img" aria-label={label} title={label}>
      {Object.entries(parts).map(([kind, size]) => (
        <span key={kind} className={styles[kind]} style={{ width: `${(100 * size) / whole}%` }} />
      ))}
    </div>
  );
}

type Row = { name: string; size: number; whole: number; figure: string };

/** One bar to a row, each with its figure beside it. */
export function Bars({ title, kind, rows }: { title: string; kind: keyof Parts; rows: Row[] }) {
  return (
    <table className={styles.bars} aria-label={title}>
      <tbody>
        {rows.map(({ name, size, whole, figure }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>
              <Bar parts={{ [kind]: size }} whole={whole} label={`${size} / ${whole}`} />
            </td>
            <td>{figure}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
