import { Dialog } from "../ui/Dialog";
import { KeyList } from "../ui/KeyList";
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
          <section key={view} className={styles.keys}>
            <KeyList title={t(view)} entries={KEYS[view].map(([keys, meaning]) => ({ keys, meaning: t(meaning) }))} />
          </section>
        ))}
      </div>
    </Dialog>
  );
}
