import { Link } from "react-router";

import { projectPath, useProject } from "../shell/project";
import styles from "./clusters.module.css";
import { useT } from "./messages";
import type { Article } from "./queries";

/** Every second piece is one of the names, or its last word. */
function aroundNames(text: string, names: string[]): string[] {
  if (!names.length) return [text];
  const forms = [...names, ...names.map((name) => name.split(" ").at(-1)!)].toSorted((a, b) => b.length - a.length);
  const escaped = forms.map((form) => form.replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return text.split(new RegExp(`(?<!\\p{L})(${escaped.join("|")})(?!\\p{L})`, "u"));
}

export function Preview({ article }: { article: Article }) {
  const t = useT();
  const { name: project } = useProject();
  return (
    <section className={`card ${styles.preview}`} aria-label={t("preview")} tabIndex={0}>
      <h2>{article.title}</h2>
      <small>
        {article.id} · <Link to={projectPath(project, "documents", article.number)}>{t("open")}</Link>
      </small>
      <p className="serif">
        {aroundNames(article.opening, article.shared_names).map((piece, index) => (index % 2 ? <mark key={index}>{piece}</mark> : piece))}
      </p>
    </section>
  );
}
