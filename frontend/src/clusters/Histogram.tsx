import type { Schemas } from "../api/client";
import { useFormat } from "../i18n/format";
import styles from "./clusters.module.css";
import { useT } from "./messages";

const MOST_BARS = 10;

/** One bar per size, or per range of sizes where there are many. */
export function binned(sizes: Schemas["SizeCount"][]): { label: string; clusters: number }[] {
  const largest = Math.max(MOST_BARS, ...sizes.map(({ size }) => size));
  const width = Math.ceil(largest / MOST_BARS);
  return Array.from({ length: Math.ceil(largest / width) }, (_, bin) => ({
    label: width === 1 ? `${bin + 1}` : `${bin * width + 1}–${(bin + 1) * width}`,
    clusters: sizes.reduce((sum, { size, clusters }) => sum + (Math.ceil(size / width) === bin + 1 ? clusters : 0), 0),
  }));
}

export function Histogram({ sizes }: { sizes: Schemas["SizeCount"][] }) {
  const t = useT();
  const { number } = useFormat();
  const bars = binned(sizes);
  const tallest = Math.max(...bars.map(({ clusters }) => clusters));
  const spoken = bars.filter((bar) => bar.clusters).map(({ label, clusters }) => t("bar", { count: clusters, size: label }));
  return (
    <figure className={styles.histogram}>
      <div role="img" aria-label={spoken.join(", ")}>
        {bars.map(({ label, clusters }) => (
          <div key={label}>
            <span>{clusters > 0 && number(clusters)}</span>
            <i style={{ height: `${(3 * clusters) / tallest}rem` }} />
            <span>{label}</span>
          </div>
        ))}
      </div>
      <figcaption>{t("histogram")}</figcaption>
    </figure>
  );
}
