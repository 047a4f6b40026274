"use client";
import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { SeriesValue, type ChartBar, type Series } from "./chart-series";

function Placeholder(): ReactNode {
  return (
    <div
      role="status"
      aria-label="Loading"
      className="h-full rounded-lg bg-sunken motion-safe:animate-pulse"
    />
  );
}

// The chart library is large, so no page waits for it.
const Plot = dynamic(() => import("./stacked-bars-plot"), { ssr: false, loading: Placeholder });

interface StackedBarsProps {
  title: string;
  note?: string;
  /** Stands in for a plot whose bars are all empty. */
  whenEmpty?: string;
  /** From the bottom of a bar up. */
  series: Series[];
  /** Undefined while they load. */
  bars: ChartBar[] | undefined;
}

/** A card with a stacked bar chart. The legend gives each series' total, and leaves out the empty ones. */
export function StackedBars({ title, note, whenEmpty, series, bars }: StackedBarsProps): ReactNode {
  const shown = series
    .map((each) => ({
      ...each,
      total: bars?.reduce((sum, bar) => sum + (bar.values[each.key] ?? 0), 0) ?? 0,
    }))
    .filter(({ total }) => total > 0);
  return (
    <figure aria-label={title} className="card flex min-w-0 flex-col justify-between p-4">
      <figcaption className="mb-3 flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        <p className="font-semibold">
          {title} <span className="ml-1 text-[13px] font-normal text-muted">{note}</span>
        </p>
        <ul className="flex flex-wrap gap-x-4 gap-y-1">
          {shown.map((each) => (
            <SeriesValue key={each.key} series={each} value={each.total} />
          ))}
        </ul>
      </figcaption>
      <div className="h-40">
        {!bars ? (
          <Placeholder />
        ) : whenEmpty && shown.length === 0 ? (
          <p className="grid h-full place-items-center rounded-lg bg-sunken text-muted">{whenEmpty}</p>
        ) : (
          <Plot title={title} series={shown} bars={bars} />
        )}
      </div>
    </figure>
  );
}
