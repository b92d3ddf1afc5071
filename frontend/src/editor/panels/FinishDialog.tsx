import type { ReactNode } from "react";

import { useLanguage } from "../../i18n/language";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { useEditing } from "../context";
import { quoteOf } from "../describing";
import { showHint, showOffer } from "../desk/assisting";
import { finish, gapsOf, hintsOfStage } from "../desk/finishing";
import { focusOnItem } from "../desk/linking";
import type { Outcome } from "../desk/view";
import { useT } from "../messages";
import styles from "./dialogs.module.css";
import panels from "./panels.module.css";

const LISTED = 50;

/** What is still unset, hinted at or suggested. Each line leads there. */
export function FinishDialog({ onClose }: { onClose: () => void }) {
  const t = useT();
  const language = useLanguage();
  const { desk, act } = useEditing();
  const { text, offers, view } = desk;
  const line = (key: string, outcome: Outcome, words: string, remark: string) => (
    <li key={key}>
      <button type="button" onClick={() => act({ view: { ...outcome.view, dialog: null } })}>
        <span className="serif">{words}</span> <small>{remark}</small>
      </button>
    </li>
  );
  const gaps = gapsOf(desk).map(({ item, missing }, place) =>
    line(`${place}`, { view: focusOnItem(item) }, quoteOf(text, item), missing),
  );
  const hints = hintsOfStage(desk).map((hint) =>
    line(hint.id, showHint(desk, hint), hint.span ? text.quote([hint.span]) : "", hint.message[language]),
  );
  const waiting = offers
    .slice(0, 1)
    .map((offer) => line("offers", showOffer(offer), t("suggestions", { count: offers.length }), t("undecided")));
  return (
    <Dialog title={t(`finish.${view.pass === 4 ? view.layer : view.pass}`)} onClose={onClose}>
      <div className="stack">
        <p className="muted">{t("finishing")}</p>
        <div className={styles.remaining}>
          <Lines title={t("unset")}>{gaps}</Lines>
          <Lines title={t("hinted")}>{hints}</Lines>
          <Lines title={t("suggested")}>{waiting}</Lines>
        </div>
        <div className="row">
          <Button variant="primary" data-autofocus onClick={() => act(finish(desk))}>
            {t("finishAnyway")}
          </Button>
          <Button onClick={onClose}>{t("notYet")}</Button>
        </div>
      </div>
    </Dialog>
  );
}

function Lines({ title, children }: { title: string; children: ReactNode[] }) {
  const t = useT();
  if (children.length === 0) return null;
  return (
    <>
      <h3 className="eyebrow">{title}</h3>
      <ul className={panels.rows}>{children.slice(0, LISTED)}</ul>
      {children.length > LISTED && <small>{t("more", { count: children.length - LISTED })}</small>}
    </>
  );
}
