import { expect, test } from "vitest";

import { binned } from "./Histogram";

test("many sizes share bars, and no cluster is lost", () => {
  const bars = binned([2, 3, 4, 25].map((size) => ({ size, clusters: size })));
  expect(bars.filter((bar) => bar.clusters)).toEqual([
    { label: "1–3", clusters: 5 },
    { label: "4–6", clusters: 4 },
    { label: "25–27", clusters: 25 },
  ]);
});
