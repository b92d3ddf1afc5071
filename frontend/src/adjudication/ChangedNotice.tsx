import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import { projectPath, useProject } from "../shell/project";
import { Notice } from "../ui/notices";
import { useT } from "./messages";
import { listQuery } from "./queries";

/** Tells a curator that an annotator has changed work that was merged or approved. */
export function ChangedNotice() {
  const t = useT();
  const { name: project, role } = useProject();
  const { data } = useQuery({ ...listQuery(project, { limit: 0 }), enabled: role === "admin" || role === "curator" });
  if (!data?.changed) return null;
  return (
    <Notice tone="warning">
      {t("changedNotice", { count: data.changed })} <Link to={projectPath(project, "adjudication")}>{t("look")}</Link>
    </Notice>
  );
}
