import { useMutation } from "@tanstack/react-query";

import { LAYERS, type Layer } from "../annotation/record";
import { answer, api } from "../api/client";
import { queryClient } from "../api/queries";
import { useFormat } from "../i18n/format";
import { useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { Checkbox } from "../ui/fields";
import { Table } from "../ui/Table";
import { toast } from "../ui/toasts";
import styles from "./exchange.module.css";
import { LayerChoice } from "./LayerChoice";
import { keyOf, type Mapping, type Meaning, meaningOf, withRule } from "./mapping";
import { useMeaningName } from "./meanings";
import { useT } from "./messages";
import type { Preview } from "./PreviewSummary";

type Props = { preview: Preview; mapping: Mapping; onChange: (mapping: Mapping) => void };

export function MappingTable({ preview, mapping, onChange }: Props) {
  const t = useT();
  const meaningName = useMeaningName();
  const { number } = useFormat();
  const project = useProject().name;
  const saving = useMutation({
    mutationFn: () => answer(api.PUT("/api/v1/projects/{project}/mapping", { params: { path: { project } }, body: mapping })),
    onSuccess(saved) {
      queryClient.setQueryData(["mapping", project], saved);
      toast(t("mappingSaved"));
    },
  });
  const evident = LAYERS.filter((layer) => preview.finished[layer]);
  return (
    <section className="stack" aria-labelledby="mapping">
      <div className={styles.heading}>
        <div>
          <h2 id="mapping">{t("mapping")}</h2>
          <p className="muted">{t("mappingLead")}</p>
        </div>
        <Button onClick={() => saving.mutate()}>{t("saveMapping")}</Button>
      </div>
      <Table label={t("mapping")} className={styles.mapping}>
        <thead>
          <tr>
            <th>{t("inFile")}</th>
            <th className="number">{t("count")}</th>
            <th>{t("example")}</th>
            <th>{t("becomes")}</th>
          </tr>
        </thead>
        <tbody>
          {preview.found.map((found) => {
            const names = [found.layer, found.feature, found.tag].filter((name) => name !== null);
            const meaning = meaningOf(mapping, found);
            return (
              <tr key={found.kind + keyOf(found)} data-depth={names.length}>
                <th scope="row">
                  {names.at(-1)} <small className="muted">{t(`kind_${found.kind}`)}</small>
                </th>
                <td className="number">{number(found.count ?? 0)}</td>
                <td className="serif">{found.example}</td>
                <td>
                  <select
                    aria-label={names.join(" / ")}
                    data-unmapped={!meaning}
                    value={meaning ?? ""}
                    onChange={({ target }) => onChange(withRule(mapping, found, (target.value as Meaning) || null))}
                  >
                    <option value="">{t("notMapped")}</option>
                    {preview.choices[found.kind]!.map((choice) => (
                      <option key={choice} value={choice}>
                        {meaningName(choice)}
                      </option>
                    ))}
                  </select>
                </td>
              </tr>
            );
          })}
        </tbody>
      </Table>
      <Checkbox
        label={t("ownFinished")}
        hint={t("ownFinishedHint")}
        checked={Boolean(mapping.finished)}
        onChange={({ target }) => onChange({ ...mapping, finished: target.checked ? evident : null })}
      />
      {mapping.finished && (
        <LayerChoice legend={t("finished")} chosen={mapping.finished} onChange={(finished: Layer[]) => onChange({ ...mapping, finished })} />
      )}
    </section>
  );
}
