import type { ReactNode } from "react";

import { Table } from "../ui/Table";
import { useT } from "./messages";
import styles from "./team.module.css";

/** Its rows have a cell for each of `columns`, and then one with buttons. */
export function ActionTable({ label, columns, children }: { label: string; columns: string[]; children: ReactNode }) {
  const t = useT();
  return (
    <Table label={label} className={styles.withActions}>
      <thead>
        <tr>
          {[...columns, t("actions")].map((column) => (
            <th key={column}>{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </Table>
  );
}
