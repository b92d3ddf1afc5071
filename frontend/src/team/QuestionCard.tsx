import type { ReactNode } from "react";
import { Link } from "react-router";

import type { Schemas } from "../api/client";
import { Marked } from "../ui/Marked";
import { Notice } from "../ui/notices";
import { useT } from "./messages";
import { versionOf } from "./queries";
import styles from "./team.module.css";

export function QuestionCard({ question, children }: { question: Schemas["Question"]; children?: ReactNode }) {
  const t = useT();
  const { annotator, page, span, title, quote, text, answer } = question;
  return (
    <div className={`card stack ${styles.question}`}>
      <small>
        {t("asks", { name: annotator })} <Link to={versionOf(annotator, page, span ? { span: span.join("-") } : {})}>{title}</Link>
      </small>
      {quote && (
        <blockquote lang="nl">
          {quote.before}
          <Marked passage={quote} />
          {quote.after}
        </blockquote>
      )}
      <p>{text}</p>
      {answer && (
        <Notice tone="good">
          <b>{answer.by}:</b> {answer.text}
        </Notice>
      )}
      {children}
    </div>
  );
}
