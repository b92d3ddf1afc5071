import type { ComponentProps } from "react";

import type { Schemas } from "../api/client";
import { Checkbox, Select, TextField } from "../ui/fields";
import type { Mapping } from "./mapping";
import { useT } from "./messages";

export type Settings = Omit<Schemas["ImportAgain"], "dry_run" | "mapping"> & { mapping: Mapping };

const ENCODINGS = ["windows-1252", "iso-8859-15", "mac-roman", "cp850", "utf-16"];

export function ImportSettings({ settings, onChange }: { settings: Settings; onChange: (changed: Partial<Settings>) => void }) {
  const t = useT();

  /** A name counts once it is typed in full. */
  function named(field: "annotator" | "cluster"): Omit<ComponentProps<"input">, "children"> {
    return {
      autoComplete: "off",
      onKeyDown: ({ key, currentTarget }) => key === "Enter" && currentTarget.blur(),
      onBlur: ({ target }) => target.value.trim() !== (settings[field] ?? "") && onChange({ [field]: target.value.trim() || null }),
    };
  }

  return (
    <div className="stack">
      <div className="columns">
        <Select
          label={t("encoding")}
          hint={t("encodingHint")}
          value={settings.encoding ?? ""}
          onChange={({ target }) => onChange({ encoding: target.value || null })}
        >
          <option value="">utf-8</option>
          {ENCODINGS.map((encoding) => (
            <option key={encoding}>{encoding}</option>
          ))}
        </Select>
        <TextField label={t("annotator")} hint={t("annotatorHint")} {...named("annotator")} />
        <TextField label={t("cluster")} hint={t("clusterHint")} {...named("cluster")} />
      </div>
      <Checkbox label={t("headlines")} checked={settings.headlines} onChange={({ target }) => onChange({ headlines: target.checked })} />
    </div>
  );
}
