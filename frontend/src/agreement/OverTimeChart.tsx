import { CartesianGrid, Legend, Line, LineChart, Tooltip, XAxis, YAxis } from "recharts";

import type { Schemas } from "../api/client";
import { AXIS, FILL, TOOLTIP } from "../dashboard/charts";
import { useFormat } from "../i18n/format";
import { useLayerName } from "../i18n/layers";

const SHOWN = ["extents", "arguments", "entity_coreference", "event_coreference", "concepts"] as const;

export default function OverTimeChart({ periods, title }: { periods: Schemas["AgreementPeriod"][]; title: string }) {
  const { date, number } = useFormat();
  const layerName = useLayerName();
  const data = periods.map(({ start, figures }) => ({ ...figures, day: date(start) }));
  const lowest = Math.min(99, ...periods.flatMap(({ figures }) => SHOWN.map((layer) => figures[layer] ?? 100)));
  const floor = lowest - (lowest % 20);
  return (
    <LineChart {...FILL} data={data} title={title} margin={{ top: 8, right: 8 }}>
      <CartesianGrid vertical={false} stroke="var(--rule)" />
      <XAxis {...AXIS} dataKey="day" padding={{ left: 24, right: 24 }} minTickGap={24} />
      <YAxis
        {...AXIS}
        domain={[floor, 100]}
        ticks={[floor, (floor + 100) / 2, 100]}
        width="auto"
        axisLine={false}
        tickLine={false}
      />
      <Tooltip {...TOOLTIP} formatter={(value) => number(Number(value))} />
      <Legend itemSorter={null} />
      {SHOWN.map((layer, place) => (
        <Line
          key={layer}
          dataKey={layer}
          name={layerName(layer)}
          stroke={`var(--hue-${place + 1})`}
          fill={`var(--hue-${place + 1})`}
          strokeWidth={2}
          connectNulls
          isAnimationActive={false}
        />
      ))}
    </LineChart>
  );
}
