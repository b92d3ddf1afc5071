import { useFormat } from "../i18n/format";
import { Marked } from "../ui/Marked";
import type { Article } from "./state";
import type { Wording } from "./wording";

export function Origin({ article }: { article: Article }) {
  const { date } = useFormat();
  return <small>{[article.source, date(article.published).replaceAll(" ", "\u00a0")].filter(Boolean).join(" · ")}</small>;
}

/** An event in its sentence. With `reach`, only so many words on either side of the action. */
export function Mention({ wording: { passage }, reach = Infinity }: { wording: Wording; reach?: number }) {
  const [before, after] = [passage.before.split(" "), passage.after.split(" ")];
  return (
    <span lang="nl" className="serif">
      {before.length > reach + 1 ? `… ${before.slice(-reach - 1).join(" ")}` : passage.before}
      <Marked passage={passage} />
      {after.length > reach + 1 ? `${after.slice(0, reach + 1).join(" ")} …` : passage.after}
    </span>
  );
}
