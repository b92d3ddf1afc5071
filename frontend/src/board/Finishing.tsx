import { useState } from "react";

import { Button } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { Notice } from "../ui/notices";
import { useKeys } from "../ui/useKeys";
import { useBoard } from "./context";
import { useT } from "./messages";
import { isFinished, waitingIn } from "./reading";
import { markAll } from "./steps";

const LISTED = 8;

/** The button that finishes or reopens the layer, for all of the cluster's annotated articles at once. */
export function Finishing() {
  const t = useT();
  const { content, take, show } = useBoard();
  const [asking, setAsking] = useState(false);
  const annotated = content.articles.filter(({ version }) => version > 0);
  const open = annotated.filter(({ finished }) => !finished);
  useKeys({ F: open.length > 0 && (() => setAsking(true)) });

  if (isFinished(content)) {
    return (
      <Button small onClick={() => take(markAll(annotated, "reopen_layers"))}>
        {t("reopen")}
      </Button>
    );
  }
  const waiting = asking ? open.filter((article) => waitingIn(article).length > 0) : [];
  const untouched = content.articles.length - annotated.length;
  function finish() {
    setAsking(false);
    if (take(markAll(open, "finish_layers"))) show(undefined);
  }
  return (
    <>
      <Button small keycap="F" disabled={open.length === 0} onClick={() => setAsking(true)}>
        {t("finish")}
      </Button>
      {asking && (
        <FormDialog title={t("finish")} submit={t("finish")} onSubmit={finish} onClose={() => setAsking(false)}>
          <p>{t("finishArticles", { count: open.length })}</p>
          {waiting.length > 0 && (
            <Notice tone="warning">
              {t("finishUnlinked", { count: waiting.reduce((sum, article) => sum + waitingIn(article).length, 0) })}
              <ul>
                {waiting.slice(0, LISTED).map((article) => (
                  <li key={article.number}>
                    {article.title}: {waitingIn(article).length}
                  </li>
                ))}
                {waiting.length > LISTED && <li>{t("moreChains", { count: waiting.length - LISTED })}</li>}
              </ul>
            </Notice>
          )}
          {untouched > 0 && <Notice>{t("finishUntouched", { count: untouched })}</Notice>}
        </FormDialog>
      )}
    </>
  );
}
