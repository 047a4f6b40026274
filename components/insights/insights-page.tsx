"use client";
import { useQuery } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useUrlFilters } from "@/components/data/use-url-filters";
import { DAY_BARS, HOUR_BARS } from "@/components/events/chart-bars";
import { PageHeader } from "@/components/ui/page-header";
import { Empty, Loaded } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import type { InsightsView } from "@/lib/features/insights/report";
import { HoldsChart, WaitsChart } from "./charts";
import { Figures } from "./figures";
import { RuleShares } from "./rule-shares";

const REFRESH_MS = 60_000;
const RANGES = [
  { value: "24h", label: "24 hours" },
  { value: "7d", label: "7 days" },
  { value: "30d", label: "30 days" },
] as const;

/** A range ends with the present hour or day, so it is shorter than its name. */
function since({ unit, periods }: InsightsView): string {
  const parts = unit === "hour" ? HOUR_BARS.title : DAY_BARS.tick;
  return `since ${new Date(periods[0]?.at ?? 0).toLocaleString(undefined, parts)}`;
}

export function InsightsPage(): ReactNode {
  const [filters, setFilters] = useUrlFilters(["range"]);
  const { value: range } = RANGES.find(({ value }) => value === filters.range) ?? RANGES[1];
  // A report reads every hold in its range, so it follows a timer and not the live hints.
  const query = useQuery({
    queryKey: ["firewall/insights", range],
    queryFn: () =>
      api.get<InsightsView>("firewall/insights", {
        range,
        time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      }),
    refetchInterval: REFRESH_MS,
  });
  return (
    <>
      <PageHeader
        title="Insights"
        description={
          query.data
            ? `What was held ${since(query.data)}, and how it ended.`
            : "What was held, and how it ended."
        }
        actions={
          <Tabs label="Range" tabs={RANGES} value={range} onChange={(next) => setFilters({ range: next })} />
        }
      />
      <Loaded query={query}>
        {(report) =>
          report.rules.length === 0 ? (
            <Empty
              icon={ChartColumn}
              title={`No holds ${since(report)}`}
              description="Charts appear once an agent's call is held. Test calls are left out."
            />
          ) : (
            <div className="flex flex-col gap-4">
              <Figures {...report} />
              <div className="mb-3 grid gap-4 lg:grid-cols-2">
                <HoldsChart unit={report.unit} periods={report.periods} />
                <WaitsChart distribution={report.time_to_decision.distribution} />
              </div>
              <RuleShares rules={report.rules} />
            </div>
          )
        }
      </Loaded>
    </>
  );
}
