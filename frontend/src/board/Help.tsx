import { Fragment } from "react";

import { Dialog } from "../ui/Dialog";
import { Key } from "../ui/Key";
import { capOf } from "../ui/keys";
import styles from "./board.module.css";
import { useT } from "./messages";

const KEYS = {
  link: [
    [["1–9"], "keyChoose"],
    [["N"], "new"],
    [["Shift+N"], "keyCreateAll"],
    [["C"], "find"],
    [["A", "X"], "keySuggestion"],
    [["S"], "skip"],
    [["U"], "unlink"],
    [["R"], "rename"],
    [["ArrowLeft", "ArrowRight"], "keyMove"],
    [["Shift+ArrowLeft", "Shift+ArrowRight"], "keyArticle"],
    [["E"], "inEditor"],
  ],
  taxonomy: [
    [["ArrowUp", "ArrowDown"], "keySelect"],
    [["C"], "findConcept"],
    [["N"], "new"],
    [["R"], "rename"],
    [["P"], "nest"],
    [["M"], "merge"],
    [["S"], "split"],
    [["Delete"], "delete"],
    [["Ctrl+Z", "Ctrl+Y"], "keyUndo"],
    [["F"], "finish"],
  ],
} as const;

export function Help({ onClose }: { onClose: () => void }) {
  const t = useT();
  return (
    <Dialog title={t("helpTitle")} onClose={onClose} wide>
      <ul className={styles.rules}>
        {(["rule1", "rule2", "rule3", "rule4"] as const).map((rule) => (
          <li key={rule}>{t(rule)}</li>
        ))}
      </ul>
      <div className="columns">
        {(["link", "taxonomy"] as const).map((view) => (
          <section key={view}>
            <h3>{t(view)}</h3>
            <dl className={styles.keys}>
              {KEYS[view].map(([keys, meaning]) => (
                <Fragment key={meaning}>
                  <dt>
                    {keys.map((key) => (
                      <Key key={key}>{capOf(key)}</Key>
                    ))}
                  </dt>
                  <dd>{t(meaning)}</dd>
                </Fragment>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
