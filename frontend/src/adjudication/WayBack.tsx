import { Link, useSearchParams } from "react-router";

import { useProject } from "../shell/project";
import { useT } from "./messages";
import { pageOf } from "./queries";

/** For the editor and the board, when they were opened from a question. */
export function WayBack({ concepts = false }: { concepts?: boolean }) {
  const t = useT();
  const { name: project } = useProject();
  const document = Number(useSearchParams()[0].get("adjudicating"));
  if (!document) return null;
  return (
    <Link className="button small primary" to={pageOf(project, document, concepts)}>
      ← {t("adjudication")}
    </Link>
  );
}
