import { useLanguage } from "../../i18n/language";
import { Dialog } from "../../ui/Dialog";
import { KeyList, SingleKeysSwitch } from "../../ui/KeyList";
import { useEditing } from "../context";
import { COMMON_KEYS, type KeyHelp, KEYS_BY_PASS } from "../help/keys";
import { RULES } from "../help/rules";
import { useT } from "../messages";
import styles from "./dialogs.module.css";

export function HelpDialog({ onClose }: { onClose: () => void }) {
  const t = useT();
  const language = useLanguage();
  const { pass, layer } = useEditing().desk.view;
  const inWords = (list: readonly KeyHelp[]) => list.map((help) => ({ keys: help.keys, meaning: help[language] }));
  return (
    <Dialog title={`${pass} ${t(`pass.${pass}`)}`} wide onClose={onClose}>
      <div className={styles.help} tabIndex={-1} data-autofocus>
        <div>
          <p>{t(`guide.${pass === 4 ? layer : pass}`)}</p>
          <h3 className="eyebrow">{t("rules")}</h3>
          {RULES[pass].map((rule) => (
            <p key={rule.en}>
              {rule[language]}
              <span className={styles.example} lang="nl">
                {rule.example.split(/(\[|]|\*.*?\*)/).map(examplePart)}
              </span>
            </p>
          ))}
        </div>
        <div>
          <KeyList title={t("keysOfPass")} entries={inWords(KEYS_BY_PASS[pass])} />
          <KeyList title={t("keysEverywhere")} entries={inWords(COMMON_KEYS)} />
          <SingleKeysSwitch />
        </div>
      </div>
    </Dialog>
  );
}

/** Brackets show a span's edges, and stars stand around what is marked. */
function examplePart(part: string, place: number) {
  if (place % 2 === 0) return part;
  return part.startsWith("*") ? <mark key={place}>{part.slice(1, -1)}</mark> : <b key={place}>{part}</b>;
}
