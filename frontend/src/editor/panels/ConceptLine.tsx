import { useEditing } from "../context";
import { useT } from "../messages";
import styles from "./panels.module.css";

/** The concept that a chain was given on the board, if any. */
export function ConceptLine({ id }: { id: string | null }) {
  const t = useT();
  const concept = useEditing().desk.state.concepts.find((each) => each.id === id);
  if (!concept) return null;
  return (
    <p className={styles.fact}>
      <small>{t("concept")}</small> {concept.label ?? concept.id}
    </p>
  );
}
