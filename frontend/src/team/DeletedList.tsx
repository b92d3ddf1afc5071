import { useQuery } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import { useFormat } from "../i18n/format";
import { Button } from "../ui/Button";
import { ActionTable } from "./ActionTable";
import { useT } from "./messages";
import { restore } from "./restoring";

/** What can be restored in this project or, without one, the projects that can. Nothing if there is none. */
export function DeletedList({ project }: { project?: string }) {
  const t = useT();
  const { date } = useFormat();
  const all = useQuery({ queryKey: ["deleted"], queryFn: () => answer(api.GET("/api/v1/deleted")) }).data?.results ?? [];
  const rows = all.filter((row) => (row.kind === "project" ? !project : row.project === project));
  if (!rows.length) return null;
  return (
    <>
      <h2>{t("recentlyDeleted")}</h2>
      <ActionTable label={t("recentlyDeleted")} columns={[t("name"), t("deletedBy"), t("keptUntil")]}>
        {rows.map((row) => (
          <tr key={row.id}>
            <td>
              {row.name} <span className="badge">{t(row.kind)}</span>
            </td>
            <td>{row.by}</td>
            <td className="muted">{date(row.kept_until)}</td>
            <td>
              <Button small onClick={() => restore(row)}>
                {t("restore")}
              </Button>
            </td>
          </tr>
        ))}
      </ActionTable>
    </>
  );
}
