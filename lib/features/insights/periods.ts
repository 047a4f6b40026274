const HOUR_MS = 3_600_000;
/** Every time zone in use is a whole number of these from UTC. */
const STEP_MS = HOUR_MS / 4;

export const RANGES = {
  "24h": { unit: "hour", count: 24 },
  "7d": { unit: "day", count: 7 },
  "30d": { unit: "day", count: 30 },
} as const;
export type Range = keyof typeof RANGES;

export function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return true;
  } catch {
    return false;
  }
}

/** The range's hours or days on that zone's clocks, oldest first. The last one holds `now`. */
export function periodsOf(range: Range, timeZone: string, now: Date): { from: Date; to: Date }[] {
  const { unit, count } = RANGES[range];
  // The offset tells apart the two hours that share a name when clocks go back.
  const parts = unit === "hour" ? ({ hour: "numeric", timeZoneName: "shortOffset" } as const) : {};
  const names = new Intl.DateTimeFormat("en", { timeZone, day: "numeric", ...parts });
  const periods: { from: Date; to: Date }[] = [];
  let to = (Math.floor(now.getTime() / STEP_MS) + 1) * STEP_MS;
  while (periods.length < count) {
    let from = to - STEP_MS;
    const name = names.format(from);
    while (names.format(from - STEP_MS) === name) from -= STEP_MS;
    periods.unshift({ from: new Date(from), to: new Date(to) });
    to = from;
  }
  return periods;
}
