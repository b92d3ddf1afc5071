import { Link, useLocation } from "react-router";

import { projectPath, useProject } from "../shell/project";
import { useT } from "./messages";
import styles from "./team.module.css";

const STEPS = ["clusters", "team", "assignments"] as const;

/** An admin's way from imported articles to people at work. */
export function NextSteps() {
  const t = useT();
  const { name: project } = useProject();
  const { pathname } = useLocation();
  return (
    <ol className={`columns ${styles.steps}`} aria-label={t("nextSteps")}>
      {STEPS.map((step, place) => {
        const page = projectPath(project, step);
        const title = t(`step.${step}`);
        return (
          <li key={step} className="card">
            <h2>
              {place + 1}. {page === pathname ? title : <Link to={page}>{title}</Link>}
            </h2>
            <p className="muted">{t(`stepAbout.${step}`)}</p>
          </li>
        );
      })}
    </ol>
  );
}
