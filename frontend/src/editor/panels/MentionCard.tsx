import type { Mention } from "../../annotation/record";
import { contains, sameSpan } from "../../annotation/span";
import { Checkbox } from "../../ui/fields";
import { useEditing } from "../context";
import { quoteOf } from "../describing";
import { KEYS } from "../desk/commands";
import { updateMention } from "../desk/editing";
import { useT } from "../messages";
import { KeyButton } from "./KeyButton";
import styles from "./panels.module.css";
import { RoleButtons } from "./RoleButtons";

export function MentionCard({ mention }: { mention: Mention }) {
  const t = useT();
  const { desk, act } = useEditing();
  if (!desk.editable) return null;
  const { events } = desk.record;
  const itself =
    events.find(({ id }) => id === mention.event) ??
    events.find(({ span }) => sameSpan(span, mention.span)) ??
    events.find(({ span, arguments: held }) => contains(mention.span, span) && !held.includes(mention.id));
  return (
    <section className={styles.card} aria-label={t("mention")}>
      <div className={styles.cardHead}>
        <span className="serif">‘{quoteOf(desk.text, mention, 34)}’</span>
        <KeyButton keyName={KEYS.remove} variant="quiet">
          {t("delete")}
        </KeyButton>
      </div>
      <RoleButtons />
      {itself && (
        <Checkbox
          label={t("isEvent", { words: quoteOf(desk.text, itself, 30) })}
          checked={mention.event !== null}
          onChange={({ target }) => act(updateMention(desk, { event: target.checked ? itself.id : null }))}
        />
      )}
    </section>
  );
}
