import type { Schemas } from "../api/client";
import { Marked } from "../ui/Marked";
import { useT } from "./messages";
import { nameOfValue, quoted } from "./values";

type Props = { kind: Schemas["Difference"]["kind"]; side: Omit<Schemas["DifferenceSide"], "words"> | null };

/** What one version has: the words in their sentence, and what it says of them. */
export function Side({ kind, side }: Props) {
  const t = useT();
  if (!side) return <span className="muted">{t("notMarked")}</span>;
  const quotes = quoted(side.others ?? []);
  const said =
    kind === "group"
      ? [side.value, quotes ? t("together", { quotes }) : t("apart")]
      : kind === "part_whole" || kind === "type_token"
        ? [t(`link.${kind}`, { quotes })]
        : [side.value && nameOfValue(kind, side.value), quotes && t("of", { quotes })];
  return (
    <span>
      <span className="serif" lang="nl">
        {side.passage.before}
        <Marked passage={side.passage} />
        {side.passage.after}
      </span>{" "}
      <strong>{said.filter(Boolean).join(" · ")}</strong>
    </span>
  );
}
