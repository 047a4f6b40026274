import type { ReactNode } from "react";
import { STATES } from "@/components/approvals/wording";
import { DAY_BARS, HOUR_BARS } from "@/components/events/chart-bars";
import type { Series } from "@/components/ui/chart-series";
import { StackedBars } from "@/components/ui/stacked-bars";
import type { State } from "@/lib/features/approvals/record";
import type { InsightsView } from "@/lib/features/insights/report";
import type { WaitsView } from "@/lib/features/insights/waits";
import { formatWait } from "./wording";

function seriesOf(key: State, texture: Series["texture"]): Series & { key: State } {
  return { key, texture, label: STATES[key].label, tone: STATES[key].tone };
}

export const ENDED_SERIES = [
  seriesOf("approved", "plain"),
  seriesOf("rejected", "solid"),
  seriesOf("expired", "dots"),
];
const HOLD_SERIES = [...ENDED_SERIES, seriesOf("pending", "stripes")];
const WAIT_SERIES: Series[] = [{ key: "decisions", label: "Decisions", tone: "accent", texture: "plain" }];

export function HoldsChart({ unit, periods }: Pick<InsightsView, "unit" | "periods">): ReactNode {
  const { tick, title } = unit === "hour" ? HOUR_BARS : DAY_BARS;
  const ticks = new Intl.DateTimeFormat(undefined, tick);
  // When clocks go back, only the zone's name tells two hours apart.
  const titles = new Intl.DateTimeFormat(
    undefined,
    unit === "hour" ? { ...title, timeZoneName: "short" } : title,
  );
  const bars = periods.map(({ at, holds }) => ({
    title: titles.format(new Date(at)),
    tick: ticks.format(new Date(at)),
    values: holds,
  }));
  return <StackedBars title={`Holds per ${unit}`} series={HOLD_SERIES} bars={bars} />;
}

export function WaitsChart({ distribution }: Pick<WaitsView, "distribution">): ReactNode {
  const bars = distribution.map(({ from_seconds, to_seconds, decisions }) => {
    const [from, to] = [formatWait(from_seconds), formatWait(to_seconds)];
    const values = { decisions };
    if (to_seconds === null) return { title: `${from} or more`, tick: `${from}+`, values };
    return { title: from_seconds === 0 ? `Under ${to}` : `${from} to ${to}`, tick: `<${to}`, values };
  });
  return (
    <StackedBars title="Time to decision" whenEmpty="No decisions yet" series={WAIT_SERIES} bars={bars} />
  );
}
