import { useId, type ReactNode } from "react";
import type { Tone } from "./badge";

const COLOURS: Record<Tone, string> = {
  neutral: "var(--color-muted)",
  accent: "var(--color-accent)",
  good: "var(--color-good)",
  warn: "var(--color-warn)",
  bad: "var(--color-bad)",
};

/** Drawn on a 6 px tile, so that series differ without their colours. */
const TEXTURES = {
  plain: <rect width="6" height="6" opacity="0.3" />,
  dots: <circle cx="3" cy="3" r="1" />,
  lines: <rect y="2" width="6" height="1.5" />,
  stripes: <path d="M0 0h1.5L0 1.5zM4.5 0H6v1.5L1.5 6H0V4.5zM6 4.5V6H4.5z" />,
  solid: <rect width="6" height="6" />,
};

export interface Series {
  key: string;
  label: string;
  tone: Tone;
  texture: keyof typeof TEXTURES;
}

export interface ChartBar {
  /** Names the bar in full. No two bars share one. */
  title: string;
  /** Its short name, on the axis. */
  tick: string;
  /** By series key. */
  values: Record<string, number>;
}

export function SeriesPattern({ id, series }: { id: string; series: Series }): ReactNode {
  return (
    <pattern id={id} width="6" height="6" patternUnits="userSpaceOnUse">
      <rect width="6" height="6" fill="var(--color-surface)" />
      <g fill={COLOURS[series.tone]}>
        <rect width="6" height="6" opacity="0.18" />
        {TEXTURES[series.texture]}
      </g>
    </pattern>
  );
}

/** A series' swatch, name and number: a line of the legend or of a tooltip. */
export function SeriesValue({ series, value }: { series: Series; value: number }): ReactNode {
  const id = useId();
  return (
    <li className="flex items-center gap-1.5 text-[13px] text-muted">
      <svg aria-hidden className="size-3 shrink-0">
        <SeriesPattern id={id} series={series} />
        <rect width="12" height="12" rx="3" fill={`url(#${id})`} />
      </svg>
      {series.label}{" "}
      <span className="ml-auto font-semibold text-ink tabular-nums">{value.toLocaleString()}</span>
    </li>
  );
}
