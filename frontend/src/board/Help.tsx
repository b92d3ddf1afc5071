import { Dialog } from "../ui/Dialog";
import { KeyList, SingleKeysSwitch } from "../ui/KeyList";
import { useT } from "./messages";
import styles from "./styles/help.module.css";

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
  ],
  everywhere: [
    [["Ctrl+Z", "Ctrl+Shift+Z"], "keyUndo"],
    [["F"], "finish"],
  ],
} as const;

export function Help({ onClose }: { onClose: () => void }) {
  const t = useT();
  const list = (group: keyof typeof KEYS) => (
    <KeyList title={t(group)} entries={KEYS[group].map(([keys, meaning]) => ({ keys, meaning: t(meaning) }))} />
  );
  return (
    <Dialog title={t("helpTitle")} onClose={onClose} wide>
      <ul className={styles.rules} tabIndex={-1} data-autofocus>
        {(["rule1", "rule2", "rule3", "rule4"] as const).map((rule) => (
          <li key={rule}>{t(rule)}</li>
        ))}
      </ul>
      <div className="columns">
        <div className={styles.keys}>
          {list("link")}
          <SingleKeysSwitch />
        </div>
        <div className={styles.keys}>
          {list("taxonomy")}
          {list("everywhere")}
        </div>
      </div>
    </Dialog>
  );
}
