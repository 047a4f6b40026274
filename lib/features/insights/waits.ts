import { z } from "zod";

/** Each band of the distribution runs from one of these, in seconds, to the next. */
const BANDS = [0, 10, 30, 60, 300, 900, 3600, 14_400, 86_400];

export const waitsViewSchema = z.object({
  decisions: z.int(),
  median_seconds: z.int().nullable(),
  p90_seconds: z.int().nullable(),
  distribution: z.array(
    z.object({ from_seconds: z.int(), to_seconds: z.int().nullable(), decisions: z.int() }),
  ),
});
export type WaitsView = z.infer<typeof waitsViewSchema>;

/** The decisions whose waits round down to one number of seconds, and the longest of those waits. */
export type WaitGroups = Map<number, { decisions: number; longestMs: number }>;

export function addWaits(groups: WaitGroups, seconds: number, decisions: number, longestMs: number): void {
  const known = groups.get(seconds) ?? { decisions: 0, longestMs: 0 };
  groups.set(seconds, {
    decisions: known.decisions + decisions,
    longestMs: Math.max(known.longestMs, longestMs),
  });
}

/** The median of an even count lies between the middle two. The 90th percentile is rounded up, so that it is a true limit. */
export function waitsView(groups: WaitGroups): WaitsView {
  const waits = [...groups].sort(([left], [right]) => left - right);
  const between = (from: number, to: number): number =>
    waits.reduce(
      (sum, [seconds, group]) => (seconds >= from && seconds < to ? sum + group.decisions : sum),
      0,
    );
  const decisions = between(0, Infinity);
  const secondsAt = (rank: number): number => {
    let seen = 0;
    return (waits.find(([, group]) => (seen += group.decisions) >= rank)?.[1].longestMs ?? 0) / 1000;
  };
  const median = (secondsAt(decisions / 2) + secondsAt((decisions + 1) / 2)) / 2;
  return {
    decisions,
    median_seconds: decisions > 0 ? Math.floor(median) : null,
    p90_seconds: decisions > 0 ? Math.ceil(secondsAt((decisions * 9) / 10)) : null,
    distribution: BANDS.map((from, index) => ({
      from_seconds: from,
      to_seconds: BANDS[index + 1] ?? null,
      decisions: between(from, BANDS[index + 1] ?? Infinity),
    })),
  };
}
