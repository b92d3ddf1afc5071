import { CartesianGrid, Legend, Line, LineChart, Tooltip, XAxis, YAxis } from "recharts";

import type { Schemas } from "../api/client";
import { AXIS, FILL, TOOLTIP } from "../dashboard/charts";
import { useFormat } from "../i18n/format";
import { useLayerName } from "../i18n/layers";

const SHOWN = ["extents", "arguments", "entity_coreference", "event_coreference", "concepts"] as const;

export default function OverTimeChart({ periods, title }: { periods: Schemas["AgreementPeriod"][]; title: string }) {
  const { date } = useFormat();
  const layerName = useLayerName();
  const data = periods.map(({ start, figures }) => ({ ...figures, day: date(start) }));
  return (
    <LineChart {...FILL} data={data} title={title} margin={{ top: 8, right: 8 }}>
      <CartesianGrid vertical={false} stroke="var(--rule)" />
      <XAxis {...AXIS} dataKey="day" padding={{ left: 24, right: 24 }} minTickGap={24} />
      <YAxis {...AXIS} domain={["auto", 100]} allowDecimals={false} width="auto" axisLine={false} tickLine={false} />
      <Tooltip {...TOOLTIP} />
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
