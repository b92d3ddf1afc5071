import { useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, useState } from "react";

import { useProject } from "../shell/project";
import { FormDialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import styles from "./clusters.module.css";
import { useT } from "./messages";
import { type Article, type Detail, listQuery } from "./queries";

type Closable = { onClose: () => void };
type Target = { number: number; name: string };

const TARGETS_SHOWN = 8;

export function NameDialog({ name, onName, onClose }: Closable & { name: string; onName: (name: string) => void }) {
  const t = useT();
  return (
    <FormDialog title={t("rename")} submit={t("rename")} onClose={onClose} onSubmit={(form) => onName(String(form.get("name")))}>
      <TextField label={t("name")} name="name" required maxLength={255} defaultValue={name} onFocus={(event) => event.target.select()} />
    </FormDialog>
  );
}

type TargetProps = Closable & { title: string; submit: string; from: Detail; onTarget: (target: Target) => void };

/** Chooses another cluster: those of the near misses first, or by name. The arrow keys work from the search field. */
export function TargetDialog({ from, onTarget, ...dialog }: TargetProps) {
  const t = useT();
  const [name, setName] = useState("");
  const [at, setAt] = useState(0);
  const { data, isFetching } = useQuery(listQuery(useProject().name, { name, limit: TARGETS_SHOWN + 1 }));
  const near = from.outsiders.flatMap((each) => (each.cluster_number && !name ? [{ number: each.cluster_number, name: each.cluster! }] : []));
  const targets = [...new Map([...near, ...(data?.results ?? [])].map((each) => [each.number, each])).values()]
    .filter((each) => each.number !== from.summary.number)
    .slice(0, TARGETS_SHOWN);
  const chosen = targets[at];

  function step(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by || !targets.length) return;
    event.preventDefault();
    setAt((at + by + targets.length) % targets.length);
  }

  return (
    <FormDialog {...dialog} busy={!chosen || (isFetching && name !== "")} onSubmit={() => onTarget(chosen!)}>
      <TextField
        label={t("findCluster")}
        maxLength={200}
        value={name}
        onKeyDown={step}
        onChange={(event) => {
          setName(event.target.value);
          setAt(0);
        }}
      />
      <div role="radiogroup" aria-label={t("clusters")} className={styles.targets}>
        {targets.map((target, index) => (
          <label key={target.number}>
            <input type="radio" name="target" checked={index === at} onChange={() => setAt(index)} />
            {target.name}
          </label>
        ))}
      </div>
      {data && !targets.length && <p className="muted">{t("noneMatch")}</p>}
    </FormDialog>
  );
}

export function UnlinkDialog({ links, onConfirm, onClose }: Closable & { links: Article["links"]; onConfirm: () => void }) {
  const t = useT();
  return (
    <FormDialog title={t("unlinkTitle")} submit={t("unlink")} danger onClose={onClose} onSubmit={onConfirm}>
      <p>{t("unlinkHint")}</p>
      <ul className={styles.left}>
        {links.map(({ number, document, annotator, concepts }) => (
          <li key={`${number} ${annotator}`}>
            <strong>{document}</strong> ({annotator}): {concepts.join(", ")}
          </li>
        ))}
      </ul>
    </FormDialog>
  );
}
