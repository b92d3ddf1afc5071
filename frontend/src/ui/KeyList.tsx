import { Fragment } from "react";

import { Checkbox } from "./fields";
import { Key } from "./Key";
import styles from "./keyList.module.css";
import { capOf } from "./keys";
import { useT } from "./messages";
import { areSingleKeysOn, switchSingleKeys } from "./singleKeys";

type Props = { title: string; entries: readonly { keys: readonly string[]; meaning: string }[] };

/** Keys with what they do, for a page's help. */
export function KeyList({ title, entries }: Props) {
  return (
    <>
      <h3 className="eyebrow">{title}</h3>
      <dl className={styles.keys}>
        {entries.map(({ keys, meaning }) => (
          <Fragment key={meaning}>
            <dt>
              {keys.map((key) => (
                <Key key={key}>{capOf(key)}</Key>
              ))}
            </dt>
            <dd>{meaning}</dd>
          </Fragment>
        ))}
      </dl>
    </>
  );
}

export function SingleKeysSwitch() {
  const t = useT();
  return (
    <Checkbox
      label={t("singleKeys")}
      defaultChecked={areSingleKeysOn()}
      onChange={({ target }) => switchSingleKeys(target.checked)}
    />
  );
}
