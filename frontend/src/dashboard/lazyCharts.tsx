import { lazy, type ReactNode, Suspense } from "react";

import styles from "./dashboard.module.css";

// The chart library is larger than the rest of the page, which should not wait for it.
export const Timeline = lazy(async () => ({ default: (await import("./charts")).Timeline }));
export const Histogram = lazy(async () => ({ default: (await import("./charts")).Histogram }));

/** Holds a chart's place until it has come. */
export function ChartArea({ children }: { children: ReactNode }) {
  return (
    <div className={styles.chart}>
      <Suspense>{children}</Suspense>
    </div>
  );
}
