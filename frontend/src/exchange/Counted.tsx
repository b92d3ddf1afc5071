import type { Schemas } from "../api/client";
import { useFormat } from "../i18n/format";
import { Table } from "../ui/Table";
import styles from "./exchange.module.css";
import { useT } from "./messages";

const SHOWN = 2;

/** What an import leaves alone, or an export cannot hold. */
export function Counted({ title, entries }: { title: string; entries: Schemas["LeftAlone"][] }) {
  const t = useT();
  const { number } = useFormat();
  if (entries.length === 0) return null;
  return (
    <section className="stack">
      <h2>{title}</h2>
      <Table label={title} className={styles.counted}>
        <thead>
          <tr>
            <th>{t("what")}</th>
            <th className="number">{t("count")}</th>
            <th>{t("examples")}</th>
          </tr>
        </thead>
        <tbody>
          {entries.map(({ reason, count, examples }) => (
            <tr key={reason}>
              <td lang="en">{reason}</td>
              <td className="number">{number(count ?? 0)}</td>
              <td className="muted">{examples?.slice(0, SHOWN).join(" · ")}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </section>
  );
}
