import { LAYERS, type Layer } from "../annotation/record";
import { useLayerName } from "../i18n/layers";
import { Checkbox } from "../ui/fields";
import styles from "./exchange.module.css";

type Props = { legend: string; chosen: readonly Layer[]; onChange: (layers: Layer[]) => void };

export function LayerChoice({ legend, chosen, onChange }: Props) {
  const layerName = useLayerName();
  return (
    <fieldset className={styles.plain}>
      <legend>{legend}</legend>
      <div className={styles.checks}>
        {LAYERS.map((layer) => (
          <Checkbox
            key={layer}
            label={layerName(layer)}
            checked={chosen.includes(layer)}
            onChange={({ target }) => onChange(LAYERS.filter((each) => (each === layer ? target.checked : chosen.includes(each))))}
          />
        ))}
      </div>
    </fieldset>
  );
}
