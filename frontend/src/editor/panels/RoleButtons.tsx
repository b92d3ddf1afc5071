import type { CSSProperties } from "react";

import { roleTone } from "../article/marks";
import { useEditing } from "../context";
import { giveRole } from "../desk/editing";
import { choiceOf, ROLES } from "../desk/labels";
import { useT } from "../messages";
import { KeyButton } from "./KeyButton";
import styles from "./panels.module.css";

/** For the selection or, without one, the mention in focus. */
export function RoleButtons() {
  const t = useT();
  const { desk, act } = useEditing();
  const { selection, pass, pointed } = desk.view;
  const current = !selection && desk.mention && choiceOf(desk.mention);
  const hasKeys = pass !== 4 || (selection && pointed);
  return (
    <div className={styles.roles} role="group" aria-label={t("role")}>
      {ROLES.map((choice) => (
        <KeyButton
          key={choice.name}
          keyName={hasKeys ? choice.key : undefined}
          aria-pressed={choice === current}
          title={t(`about.${choice.name}`)}
          style={{ "--tone": roleTone(choice) } as CSSProperties}
          onClick={() => act(giveRole(desk, choice))}
        >
          {t(`role.${choice.name}`)}
        </KeyButton>
      ))}
    </div>
  );
}
