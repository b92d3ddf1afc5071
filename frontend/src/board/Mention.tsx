import { Marked } from "../ui/Marked";
import common from "./styles/common.module.css";
import type { Wording } from "./wording";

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
