import { type SubmitEvent, useState } from "react";

import type { Schemas } from "../api/client";
import { Button } from "../ui/Button";
import { Checkbox, Select, TextField } from "../ui/fields";
import styles from "./clusters.module.css";
import { useT } from "./messages";

type Settings = Schemas["Settings"];
type Props = { initial: Settings; replaceable: number; busy: boolean; onStart: (request: Schemas["BuildRequest"]) => void };

const LARGEST = 500;

export function BuildForm({ initial, replaceable, busy, onStart }: Props) {
  const t = useT();
  const [method, setMethod] = useState(initial.method ?? "weighted");
  const numbers = [
    { name: "size", min: 2, max: LARGEST, placeholder: "10" },
    { name: "least_size", min: 2, max: LARGEST, placeholder: "2" },
    { name: "count", min: 1, placeholder: t("any") },
    { name: "least_overlap", min: 1, placeholder: method === "count" ? "2" : "1" },
    { name: "window_days", min: 0, placeholder: t("any") },
    { name: "least_sources", min: 1, max: LARGEST, placeholder: "1" },
    { name: "seed", min: 0, placeholder: "0" },
  ] as const;

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget, event.nativeEvent.submitter);
    const settings: Settings = { method, centre: String(form.get("centre")).trim() || null };
    for (const { name } of numbers) if (form.get(name)) settings[name] = Number(form.get(name));
    onStart({ settings, replace: form.has("replace"), trial: form.has("trial") });
  }

  return (
    <form className="card stack" onSubmit={submit}>
      <h2>{t("build")}</h2>
      <Select
        label={t("method")}
        hint={t(`${method}Hint`)}
        value={method}
        onChange={(event) => setMethod(event.target.value as typeof method)}
      >
        <option value="weighted">{t("weighted")}</option>
        <option value="count">{t("plainCount")}</option>
      </Select>
      {replaceable > 0 && <Checkbox name="replace" label={t("replace", { count: replaceable })} hint={t("replaceHint")} />}
      <div className="row">
        <Button type="submit" name="trial" disabled={busy}>
          {t("try")}
        </Button>
        <Button type="submit" variant="primary" className="grow" disabled={busy}>
          {t("buildNow")}
        </Button>
      </div>
      <div className={styles.settings}>
        {numbers.map(({ name, ...limits }) => (
          <TextField key={name} type="number" name={name} label={t(name)} defaultValue={initial[name] ?? ""} {...limits} />
        ))}
        <TextField name="centre" label={t("centre")} placeholder={t("random")} defaultValue={initial.centre ?? ""} />
      </div>
    </form>
  );
}
