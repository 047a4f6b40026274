import type { ChartBar } from "@/components/ui/chart-series";
import type { ChartView } from "@/lib/features/events/chart";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

export const HOUR_BARS = {
  name: "hour",
  reach: 3 * DAY_MS,
  step: HOUR_MS,
  tick: { weekday: "short", hour: "numeric" },
  title: { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" },
} as const;
export const DAY_BARS = {
  name: "day",
  reach: 120 * DAY_MS,
  step: DAY_MS / 2,
  tick: { month: "short", day: "numeric" },
  title: { dateStyle: "medium" },
} as const;

/** The first unit that reaches the span is used. An hour belongs to the bar whose title it shares. */
const UNITS = [
  HOUR_BARS,
  DAY_BARS,
  {
    name: "month",
    reach: Infinity,
    step: 14 * DAY_MS,
    tick: { month: "short", year: "numeric" },
    title: { month: "long", year: "numeric" },
  },
] as const;

/** Bars in the reader's time zone, from the first call or a day back, with the gaps filled. */
export function chartBars({ first_hour, last_hour, hours }: ChartView): { unit: string; bars: ChartBar[] } {
  const last = Date.parse(last_hour);
  const dayBack = Math.max(Date.parse(first_hour), last - 23 * HOUR_MS);
  const first = Math.min(dayBack, Date.parse(hours[0]?.at ?? last_hour));
  const unit = UNITS.find(({ reach }) => last - first < reach) ?? UNITS[2];
  const ticks = new Intl.DateTimeFormat(undefined, unit.tick);
  const titles = new Intl.DateTimeFormat(undefined, unit.title);

  const bars = new Map<string, ChartBar>();
  const barAt = (time: number): ChartBar => {
    const title = titles.format(time);
    const bar = bars.get(title) ?? { title, tick: ticks.format(time), values: {} };
    bars.set(title, bar);
    return bar;
  };
  for (let time = first; time < last; time += unit.step) barAt(time);
  barAt(last);
  for (const { at, calls } of hours) {
    const { values } = barAt(Date.parse(at));
    for (const [verdict, count] of Object.entries(calls)) values[verdict] = (values[verdict] ?? 0) + count;
  }
  return { unit: unit.name, bars: [...bars.values()] };
}
