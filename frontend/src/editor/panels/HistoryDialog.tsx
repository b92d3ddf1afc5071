import { useState } from "react";

import { useFormat } from "../../i18n/format";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Table } from "../../ui/Table";
import { useEditing } from "../context";
import { describe } from "../describing";
import { NO_FOCUS } from "../desk/view";
import { useT } from "../messages";
import styles from "./dialogs.module.css";

const AT_FIRST = 100;

/** Restoring is a step like any other, so it can be undone. */
export function HistoryDialog({ onClose }: { onClose: () => void }) {
  const t = useT();
  const { moment } = useFormat();
  const { opened, desk, act } = useEditing();
  const [shown, setShown] = useState(AT_FIRST);
  const { changes, version: current } = desk.state;
  // Until a step is saved its version can still change.
  const settled = opened.outbox.snapshot().unsent === 0;
  const restore = (version: number) =>
    desk.editable &&
    version < current && (
      <Button
        small
        disabled={!settled}
        aria-label={t("restoreVersion", { version })}
        onClick={() => {
          onClose();
          act({ step: { type: "restore", version }, view: NO_FOCUS, say: t("restored", { version }) });
        }}
      >
        {t("restore")}
      </Button>
    );
  return (
    <Dialog title={t("history")} wide onClose={onClose}>
      {changes.length === 0 ? (
        <p className="muted">{t("noChanges")}</p>
      ) : (
        <Table label={t("history")} className={styles.history}>
          <thead>
            <tr>
              <th className="number">{t("version")}</th>
              <th>{t("what")}</th>
              <th>{t("who")}</th>
              <th>{t("when")}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {changes
              .slice(-shown)
              .map((change, place, listed) => (
                <tr key={change.name}>
                  <td className="number muted">{change.version}</td>
                  <td>
                    {change.reverts
                      ? t(change.kind === "undo" ? "undone" : "redone", { change: describe(change, desk) })
                      : describe(change, desk)}
                  </td>
                  <td>{change.by}</td>
                  <td className="muted">{moment(change.at)}</td>
                  <td>{listed[place + 1]?.version !== change.version && restore(change.version)}</td>
                </tr>
              ))
              .reverse()}
            {changes.length <= shown && (
              <tr>
                <td className="number muted">{changes[0]!.version - 1}</td>
                <td colSpan={3}>{t("atTheStart")}</td>
                <td>{restore(changes[0]!.version - 1)}</td>
              </tr>
            )}
          </tbody>
        </Table>
      )}
      {changes.length > shown && (
        <Button onClick={() => setShown(shown * 4)}>{t("more", { count: changes.length - shown })}</Button>
      )}
    </Dialog>
  );
}
