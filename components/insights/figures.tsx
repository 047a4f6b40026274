import type { ReactNode } from "react";
import type { InsightsView } from "@/lib/features/insights/report";
import { endedOf, formatShare, formatWait } from "./wording";

/** Past an hour, seconds only make a figure longer. */
function shortened(seconds: number | null, round: (minutes: number) => number): number | null {
  return seconds !== null && seconds > 3600 ? round(seconds / 60) * 60 : seconds;
}

export function Figures({ holds, time_to_decision: waits }: InsightsView): ReactNode {
  const ended = endedOf(holds);
  const decided = waits.decisions > 0 ? `of ${waits.decisions.toLocaleString()} decided` : "none decided yet";
  const figures = [
    ["Holds", (ended + holds.pending).toLocaleString(), `${holds.pending.toLocaleString()} still pending`],
    [
      "Approved",
      formatShare(holds.approved, ended),
      ended > 0 ? `of ${ended.toLocaleString()} that ended` : "none has ended yet",
    ],
    ["Median wait", formatWait(shortened(waits.median_seconds, Math.round)), decided],
    [
      "90th percentile",
      formatWait(shortened(waits.p90_seconds, Math.ceil)),
      waits.decisions > 0 ? "9 in 10 took no longer" : decided,
    ],
  ];
  return (
    <dl className="grid grid-cols-2 gap-4 md:grid-cols-4">
      {figures.map(([name, value, note]) => (
        <div key={name} className="card p-4">
          <dt className="text-[13px] font-medium text-muted">{name}</dt>
          <dd className="mt-1 text-xl font-semibold tracking-tight sm:text-2xl">{value}</dd>
          <dd className="mt-0.5 text-xs text-muted">{note}</dd>
        </div>
      ))}
    </dl>
  );
}
