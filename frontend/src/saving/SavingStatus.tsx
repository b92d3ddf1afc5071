import { useSyncExternalStore } from "react";

import { useT as useGeneralT } from "../ui/messages";
import { errorText } from "../ui/notices";
import { useT } from "./messages";
import { backlog, type Saving } from "./outbox";
import styles from "./saving.module.css";

/** Only trouble is announced: a screen reader would otherwise speak after every step. */
export function SavingStatus({ saving: { unsent, trouble } }: { saving: Saving<unknown> }) {
  const t = useT();
  const say = useGeneralT();
  // "Saved" must not hide the steps that still wait in the article before this one.
  const count = Math.max(useSyncExternalStore(backlog.subscribe, backlog.snapshot), trouble ? unsent : 0);
  if (count > 0) {
    const why = `${trouble ? errorText(trouble) : say("unreachable")} ${t("kept", { count })}`;
    return (
      <span data-saving="waiting">
        <span className="badge warning" title={why}>
          {t("waiting", { count })}
        </span>
        <span className={`notice warning ${styles.why}`} role="alert">
          {why}
        </span>
      </span>
    );
  }
  return (
    <small className={styles.quiet} data-saving={unsent ? "saving" : "saved"}>
      {t(unsent ? "saving" : "saved")}
    </small>
  );
}
