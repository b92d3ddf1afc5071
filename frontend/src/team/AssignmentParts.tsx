import type { CSSProperties } from "react";
import { Link } from "react-router";

import { useT } from "./messages";
import { type Assignment, versionOf } from "./queries";
import styles from "./team.module.css";

const TONES = { new: "", started: "accent", sent_back: "warning", finished: "good" };

export function AssignmentName({ assignment: { name, page, annotator, articles, split } }: { assignment: Assignment }) {
  const t = useT();
  return (
    <>
      <span className={styles.title}>{page ? <Link to={versionOf(annotator, page)}>{name}</Link> : name}</span>{" "}
      <small className={styles.aside}>{[t("articles", { count: articles }), split].filter(Boolean).join(" · ")}</small>
    </>
  );
}

export function ProgressCells({ assignment }: { assignment: Assignment }) {
  return (
    <>
      <td>
        <PassBars assignment={assignment} />
      </td>
      <td>
        <StateBadge assignment={assignment} />
      </td>
    </>
  );
}

function StateBadge({ assignment: { state, note } }: { assignment: Assignment }) {
  const t = useT();
  return (
    <span className={`badge ${TONES[state]}`} title={note ?? undefined}>
      {t(state)}
    </span>
  );
}

function PassBars({ assignment: { by_pass, articles } }: { assignment: Assignment }) {
  const t = useT();
  const labels = by_pass.map((done, index) => t("passDone", { pass: index + 1, done, due: articles }));
  return (
    <span className={styles.passes} role="img" aria-label={labels.join("; ")}>
      {by_pass.map((done, index) => (
        <span key={index} title={labels[index]} style={{ "--done": `${(100 * done) / (articles || 1)}%` } as CSSProperties}>
          {index + 1}
        </span>
      ))}
    </span>
  );
}
