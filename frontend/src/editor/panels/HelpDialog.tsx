import { Fragment } from "react";

import { useLanguage } from "../../i18n/language";
import { Dialog } from "../../ui/Dialog";
import { Checkbox } from "../../ui/fields";
import { Key } from "../../ui/Key";
import { capOf } from "../../ui/keys";
import { areSingleKeysOn, switchSingleKeys } from "../../ui/singleKeys";
import { useEditing } from "../context";
import { COMMON_KEYS, type KeyHelp, KEYS_BY_PASS } from "../help/keys";
import { RULES } from "../help/rules";
import { useT } from "../messages";
import styles from "./dialogs.module.css";

export function HelpDialog({ onClose }: { onClose: () => void }) {
  const t = useT();
  const language = useLanguage();
  const { pass, layer } = useEditing().desk.view;
  const keys = (title: string, list: readonly KeyHelp[]) => (
    <>
      <h3 className="eyebrow">{title}</h3>
      <dl className={styles.keys}>
        {list.map((help) => (
          <Fragment key={help.en}>
            <dt>
              {help.keys.map((key) => (
                <Key key={key}>{capOf(key)}</Key>
              ))}
            </dt>
            <dd>{help[language]}</dd>
          </Fragment>
        ))}
      </dl>
    </>
  );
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
                {rule.example
                  .split(/([[\]])|\*(.*?)\*/)
                  .map((part, place) =>
                    place % 3 === 0 ? (
                      part
                    ) : place % 3 === 1 ? (
                      <b key={place}>{part}</b>
                    ) : (
                      part && <mark key={place}>{part}</mark>
                    ),
                  )}
              </span>
            </p>
          ))}
        </div>
        <div>
          {keys(t("keysOfPass"), KEYS_BY_PASS[pass])}
          {keys(t("keysEverywhere"), COMMON_KEYS)}
          <Checkbox
            label={t("singleKeys")}
            defaultChecked={areSingleKeysOn()}
            onChange={({ target }) => switchSingleKeys(target.checked)}
          />
        </div>
      </div>
    </Dialog>
  );
}
