import { Area, AreaChart, Bar, BarChart, CartesianGrid, LabelList, Tooltip, XAxis, YAxis } from "recharts";

import type { Schemas } from "../api/client";
import { useFormat } from "../i18n/format";

const DAY_MS = 86_400_000;
export const FILL = { responsive: true, width: "100%", height: "100%" } as const;
export const AXIS = { stroke: "var(--rule-strong)", tick: { fill: "var(--ink-muted)" } };
export const TOOLTIP = {
  contentStyle: { background: "var(--surface)", border: "1px solid var(--rule-strong)", borderRadius: 6 },
  isAnimationActive: false,
};

export function Timeline({ points, title }: { points: Schemas["FinishedBy"][]; title: string }) {
  const { date } = useFormat();
  const days = points.map(({ day, articles }) => ({ day: Date.parse(day), articles }));
  // From nothing on the day before, so that a first day is a line too.
  const data = [{ day: days[0]!.day - DAY_MS, articles: 0 }, ...days];
  const dayName = (day: unknown) => date(new Date(Number(day)).toISOString());
  return (
    <AreaChart {...FILL} data={data} title={title} margin={{ top: 8, right: 8 }}>
      <CartesianGrid vertical={false} stroke="var(--rule)" />
      <XAxis
        {...AXIS}
        dataKey="day"
        type="number"
        domain={["dataMin", "dataMax"]}
        ticks={data.map(({ day }) => day)}
        tickFormatter={dayName}
        interval="preserveStartEnd"
        minTickGap={24}
      />
      <YAxis {...AXIS} allowDecimals={false} width="auto" axisLine={false} tickLine={false} />
      <Tooltip {...TOOLTIP} labelFormatter={dayName} />
      <Area dataKey="articles" name={title} stroke="var(--hue-3)" strokeWidth={2} fill="var(--hue-3)" fillOpacity={0.15} isAnimationActive={false} />
    </AreaChart>
  );
}

export function Histogram({ bins, title, unit }: { bins: { range: string; count: number }[]; title: string; unit: string }) {
  const { number } = useFormat();
  return (
    <BarChart {...FILL} data={bins} title={title} margin={{ top: 18 }}>
      <XAxis {...AXIS} dataKey="range" interval={0} height={42} label={{ value: unit, position: "insideBottom", fill: "var(--ink-muted)" }} />
      <Tooltip {...TOOLTIP} cursor={{ fill: "var(--sunken)" }} labelFormatter={(range) => `${range} ${unit}`} />
      <Bar dataKey="count" name={title} fill="var(--hue-1)" isAnimationActive={false}>
        <LabelList position="top" fill="var(--ink)" formatter={(count) => number(Number(count))} />
      </Bar>
    </BarChart>
  );
}
