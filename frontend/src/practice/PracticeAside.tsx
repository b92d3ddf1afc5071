import { useNavigate } from "react-router";

import { type OpenDocument, whenSent } from "../editor/opening/document";
import list from "../editor/panels/articles.module.css";
import { Button } from "../ui/Button";
import { useT } from "./messages";
import { resultOf } from "./paths";

/** In the editor, where a cluster's articles would be. */
export function PracticeAside({ opened }: { opened: OpenDocument }) {
  const t = useT();
  const navigate = useNavigate();
  const compare = () => whenSent(opened).then(() => navigate(resultOf(opened.address.project, opened.about.number)));
  return (
    <nav className={list.articles} aria-label={t("practice")}>
      <div className={list.articlesHead} style={{ gap: "var(--space-3)" }}>
        <span className="eyebrow">{t("practice")}</span>
        <p className="muted">{t("inEditor")}</p>
        <Button variant="primary" onClick={() => void compare()}>
          {t("compare")}
        </Button>
      </div>
    </nav>
  );
}
