import { CartesianGrid, Line, LineChart, XAxis, YAxis } from "recharts";

import { LAYERS } from "../annotation/record";
import type { Schemas } from "../api/client";
import { useLayerName } from "../i18n/layers";
import { useT } from "./messages";
import styles from "./models.module.css";

const AXIS = { stroke: "var(--rule-strong)", tick: { fill: "var(--ink-muted)", fontSize: 12 } };

/** One small chart for each layer. The versions' tables below hold the same figures. */
export default function LearningCurve({ versions }: { versions: Schemas["ModelVersionOut"][] }) {
  const t = useT();
  const layerName = useLayerName();
  const curves = LAYERS.map((layer) => ({ layer, points: versions.flatMap((version) => version.scores[layer] ?? []) }));
  return (
    <section className="card stack">
      <div>
        <h2>{t("curve")}</h2>
        <p className="muted">{t("curveAbout")}</p>
      </div>
      <div className={styles.curves}>
        {curves
          .filter(({ points }) => points.length)
          .map(({ layer, points }) => (
            <figure key={layer}>
              <figcaption>{layerName(layer)}</figcaption>
              <div aria-hidden>
                <LineChart responsive className={styles.chart} data={points} accessibilityLayer={false}>
                  <CartesianGrid stroke="var(--rule)" vertical={false} />
                  <XAxis dataKey="documents" type="number" allowDecimals={false} {...AXIS} />
                  <YAxis domain={[0, 100]} ticks={[0, 50, 100]} width={32} {...AXIS} />
                  <Line dataKey="baseline" stroke="var(--rule-strong)" strokeDasharray="4 3" dot={false} isAnimationActive={false} />
                  <Line dataKey="score" stroke="var(--accent)" fill="var(--accent)" strokeWidth={2} isAnimationActive={false} />
                </LineChart>
              </div>
            </figure>
          ))}
      </div>
    </section>
  );
}
