import { useState } from "react";

import { type Layer, LAYERS } from "../annotation/record";
import { useFormat } from "../i18n/format";
import { useLayerName } from "../i18n/layers";
import { useProject } from "../shell/project";
import { Checkbox } from "../ui/fields";
import { Table } from "../ui/Table";
import { useT } from "./messages";
import { type Models, useModelSettings } from "./queries";

/** For each layer: its switch, how much there is to learn from, and how its suggestions have fared. */
export function Layers({ models }: { models: Models }) {
  const t = useT();
  const layerName = useLayerName();
  const { percent } = useFormat();
  const { role, complex_events } = useProject();
  const settings = useModelSettings();
  const [chosen, setChosen] = useState<Layer[]>();
  const silenced = chosen ?? models.silenced;
  const live = models.live === null ? "starter" : `v${models.live}`;

  function toggle(layer: Layer) {
    const others = silenced.filter((each) => each !== layer);
    const next = silenced.includes(layer) ? others : [...others, layer];
    setChosen(next);
    settings.mutate({ silenced: next }, { onSettled: () => setChosen(undefined) });
  }

  function acceptance(layer: Layer, model?: string) {
    const rows = models.acceptance.filter((row) => row.layer === layer && (model ?? row.model) === row.model);
    const accepted = rows.reduce((sum, row) => sum + row.accepted, 0);
    const total = rows.reduce((sum, row) => sum + row.accepted + row.rejected, 0);
    return total ? t("share", { share: percent(accepted / total), total }) : "–";
  }

  return (
    <Table label={t("layers")}>
      <thead>
        <tr>
          <th>{t("suggests")}</th>
          {(["finishedTrain", "finishedDev", "accepted", "acceptedAll"] as const).map((column) => (
            <th key={column} className="number">
              {t(column)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {LAYERS.filter((layer) => complex_events || layer !== "complex_events").map((layer) => (
          <tr key={layer}>
            <td>
              <Checkbox
                label={layerName(layer)}
                checked={!silenced.includes(layer)}
                disabled={role !== "admin"}
                onChange={() => toggle(layer)}
              />
            </td>
            <td className="number">{models.train[layer] ?? 0}</td>
            <td className="number">{models.dev[layer] ?? 0}</td>
            <td className="number">{acceptance(layer, live)}</td>
            <td className="number">{acceptance(layer)}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
