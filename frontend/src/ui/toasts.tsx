import { useSyncExternalStore } from "react";

import { Button } from "./Button";
import { useT } from "./messages";
import { errorText } from "./notices";

type Options = { tone?: "error"; action?: { label: string; run: () => void } };
type Toast = Options & { text: string };

const SHOWN_MS = 8000;
const MOST_SHOWN = 4;

let shown: readonly Toast[] = [];
const listeners = new Set<() => void>();

function show(toasts: readonly Toast[]) {
  shown = toasts;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function dismiss(gone: Toast) {
  show(shown.filter((other) => other !== gone));
}

/** An error stays until it is closed. */
export function toast(text: string, options: Options = {}) {
  const added = { text, ...options };
  show([...shown.filter((other) => other.text !== text), added].slice(-MOST_SHOWN));
  if (!options.tone) setTimeout(() => dismiss(added), SHOWN_MS);
}

export function toastError(error: unknown) {
  toast(errorText(error), { tone: "error" });
}

export function Toasts() {
  const t = useT();
  const toasts = useSyncExternalStore(subscribe, () => shown);
  return (
    <div className="toasts" aria-live="polite">
      {toasts.map((each) => (
        <div key={each.text} className={`toast ${each.tone ?? ""}`} role={each.tone && "alert"}>
          <span>{each.text}</span>
          {each.action && (
            <Button
              small
              onClick={() => {
                dismiss(each);
                each.action?.run();
              }}
            >
              {each.action.label}
            </Button>
          )}
          <Button small variant="quiet" aria-label={t("close")} onClick={() => dismiss(each)}>
            ✕
          </Button>
        </div>
      ))}
    </div>
  );
}
