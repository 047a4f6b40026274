import type { ReactNode } from "react";
import type { Params } from "@/components/data/api";
import { useResource } from "@/components/data/use-resource";
import type { Series } from "@/components/ui/chart-series";
import { ErrorNotice } from "@/components/ui/notice";
import { StackedBars } from "@/components/ui/stacked-bars";
import { VERDICT_BADGES } from "@/components/ui/verdict-badge";
import { VERDICTS, type Verdict } from "@/lib/engine/types";
import type { ChartView } from "@/lib/features/events/chart";
import { chartBars } from "./chart-bars";

const TEXTURES: Record<Verdict, Series["texture"]> = {
  allow: "plain",
  audit: "dots",
  sanitize: "lines",
  pending_approval: "stripes",
  deny: "solid",
};

const SERIES: Series[] = VERDICTS.map((verdict) => ({
  key: verdict,
  label: VERDICT_BADGES[verdict]?.children ?? verdict,
  tone: VERDICT_BADGES[verdict]?.tone ?? "neutral",
  texture: TEXTURES[verdict],
}));

export function VerdictChart({ filters }: { filters: Params }): ReactNode {
  const { data, error } = useResource<ChartView>(["events"], "firewall/events/chart", filters);
  if (!data && error) return <ErrorNotice error={new Error(`The chart did not load. ${error.message}`)} />;
  if (data?.hours.length === 0) return null;
  const { unit, bars } = data ? chartBars(data) : { unit: "hour", bars: undefined };
  const period = [
    !filters.since && "Up to 30 days back",
    (filters.since || filters.until) && "Counted in whole hours",
  ]
    .filter(Boolean)
    .join(" · ");
  return <StackedBars title={`Calls per ${unit}`} note={period} series={SERIES} bars={bars} />;
}
