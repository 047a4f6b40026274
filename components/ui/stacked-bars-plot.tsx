"use client";
import { useId, type ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { SeriesPattern, SeriesValue, type ChartBar, type Series } from "./chart-series";

const AXIS = { axisLine: false, tickLine: false, tick: { fill: "var(--color-muted)", fontSize: 11 } };
const compact = new Intl.NumberFormat(undefined, { notation: "compact" });

interface PlotProps {
  title: string;
  series: Series[];
  bars: ChartBar[];
}

export default function StackedBarsPlot({ title, series, bars }: PlotProps): ReactNode {
  const id = useId();
  const byTitle = new Map(bars.map((bar) => [bar.title, bar]));
  return (
    <BarChart
      responsive
      width="100%"
      height="100%"
      data={bars}
      barCategoryGap="14%"
      maxBarSize={48}
      margin={{ top: 8, right: 0, bottom: 0, left: 0 }}
      aria-label={`${title}. The arrow keys read each bar.`}
    >
      <defs>
        {series.map((each) => (
          <SeriesPattern key={each.key} id={id + each.key} series={each} />
        ))}
      </defs>
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <XAxis
        {...AXIS}
        dataKey="title"
        height={22}
        minTickGap={bars.length > 12 ? 32 : 6}
        tickFormatter={(name: string) => byTitle.get(name)?.tick ?? ""}
      />
      <YAxis
        {...AXIS}
        width={36}
        tickCount={4}
        allowDecimals={false}
        tickFormatter={(value: number) => compact.format(value)}
      />
      <Tooltip
        isAnimationActive={false}
        cursor={{ fill: "var(--color-sunken)" }}
        content={({ label }) => (
          <div role="status" className="floating min-w-36 px-3 py-2">
            <p className="mb-1 text-[13px] font-medium">{label}</p>
            <ul>
              {series.map((each) => (
                <SeriesValue
                  key={each.key}
                  series={each}
                  value={byTitle.get(String(label))?.values[each.key] ?? 0}
                />
              ))}
            </ul>
          </div>
        )}
      />
      {series.map(({ key, label }) => (
        <Bar
          key={key}
          name={label}
          stackId="all"
          dataKey={(bar: ChartBar) => bar.values[key] ?? 0}
          fill={`url(#${id}${key})`}
          stroke="var(--color-surface)"
          strokeWidth={0.5}
          isAnimationActive={false}
        />
      ))}
    </BarChart>
  );
}
