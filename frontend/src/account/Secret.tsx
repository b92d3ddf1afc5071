import { useState } from "react";

import { Button } from "../ui/Button";
import { TextField } from "../ui/fields";
import { useT } from "./messages";

/** A link or token that is shown once, ready to be copied. */
export function Secret({ label, hint, value }: { label: string; hint: string; value: string }) {
  const t = useT();
  const [copied, setCopied] = useState(false);
  return (
    <div className="stack">
      <TextField label={label} hint={hint} value={value} readOnly data-autofocus onFocus={({ target }) => target.select()} />
      {/* Browsers give a page the clipboard only over HTTPS or on this very machine. */}
      {isSecureContext && (
        <div>
          <Button variant="primary" onClick={() => void navigator.clipboard.writeText(value).then(() => setCopied(true))}>
            {t(copied ? "copied" : "copy")}
          </Button>
        </div>
      )}
    </div>
  );
}
