import { errorText } from "../ui/notices";
import { useT } from "./messages";
import type { Saving } from "./outbox";

/** Only trouble is announced: a screen reader would otherwise speak after every step. */
export function SavingStatus({ saving: { unsent, trouble } }: { saving: Saving<unknown> }) {
  const t = useT();
  if (unsent > 0 && trouble) {
    return (
      <span className="badge warning" role="alert" data-saving="waiting" style={{ whiteSpace: "normal" }}>
        {errorText(trouble)} {t("kept", { count: unsent })}
      </span>
    );
  }
  return (
    <small data-saving={unsent ? "saving" : "saved"} style={{ minWidth: "4.2em", textAlign: "right" }}>
      {t(unsent ? "saving" : "saved")}
    </small>
  );
}
