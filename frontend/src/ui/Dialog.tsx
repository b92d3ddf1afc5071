import { type ReactNode, useId, useLayoutEffect, useRef } from "react";

import { Button } from "./Button";
import { useT } from "./messages";

type Props = { title: ReactNode; onClose: () => void; wide?: boolean; children: ReactNode };

/** Open for as long as it is rendered. Focus goes to `[data-autofocus]` or the first control, and returns afterwards. */
export function Dialog({ title, onClose, wide, children }: Props) {
  const t = useT();
  const titleId = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current!;
    dialog.showModal();
    dialog.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    return () => dialog.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={wide ? "dialog wide" : "dialog"}
      aria-labelledby={titleId}
      onCancel={(event) => event.target === event.currentTarget && onClose()}
      // The page's own keys must not work behind a dialog.
      onKeyDown={(event) => event.stopPropagation()}
    >
      <h2 id={titleId}>{title}</h2>
      {children}
      <Button variant="quiet" className="dialog-close" aria-label={t("close")} onClick={onClose}>
        ✕
      </Button>
    </dialog>
  );
}

type FormProps = Props & { submit: string; onSubmit: (form: FormData) => void; danger?: boolean; busy?: boolean };

/** A question or a small form. Enter submits. */
export function FormDialog({ submit, onSubmit, danger, busy, children, ...dialog }: FormProps) {
  const t = useT();
  return (
    <Dialog {...dialog}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit(new FormData(event.currentTarget));
        }}
      >
        {children}
        <div className="row">
          <Button type="submit" variant={danger ? "danger" : "primary"} disabled={busy}>
            {submit}
          </Button>
          <Button onClick={dialog.onClose}>{t("cancel")}</Button>
        </div>
      </form>
    </Dialog>
  );
}
