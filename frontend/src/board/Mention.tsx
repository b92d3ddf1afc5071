import { useFormat } from "../i18n/format";
import { Marked } from "../ui/Marked";
import type { Article } from "./state";
import common from "./styles/common.module.css";
import type { Wording } from "./wording";

export function Origin({ article }: { article: Article }) {
  const { date } = useFormat();
  const day = date(article.published).replaceAll(" ", "\u00a0");
  return (
    <small>
      <span>{article.source}</span>
      {article.source && day ? `\u00a0· ${day}` : day}
    </small>
  );
}

/** An event in its sentence. With `before`, on one line that starts only so many words before the action. */
export function Mention({ wording: { passage }, before }: { wording: Wording; before?: number }) {
  const words = passage.before.split(" ");
  return (
    <span lang="nl" className={before ? `serif ${common.oneLine}` : "serif"}>
      {before && words.length > before + 1 ? `… ${words.slice(-before - 1).join(" ")}` : passage.before}
      <Marked passage={passage} />
      {passage.after}
    </span>
  );
}
