/** Each band of the distribution runs from one of these, in seconds, to the next. */
const BANDS = [0, 10, 30, 60, 300, 900, 3600, 14_400, 86_400];

export type WaitsView = {
  decisions: number;
  median_seconds: number | null;
  p90_seconds: number | null;
  distribution: { from_seconds: number; to_seconds: number | null; decisions: number }[];
};

/** Sums up how many decisions took each number of seconds. Percentiles are by nearest rank. */
export function waitsView(decisionsBySeconds: Map<number, number>): WaitsView {
  const waits = [...decisionsBySeconds].sort(([left], [right]) => left - right);
  const between = (from: number, to: number): number =>
    waits.reduce((sum, [seconds, count]) => (seconds >= from && seconds < to ? sum + count : sum), 0);
  const decisions = between(0, Infinity);
  const percentile = (percent: number): number | null => {
    let seen = 0;
    return waits.find(([, count]) => (seen += count) * 100 >= decisions * percent)?.[0] ?? null;
  };
  return {
    decisions,
    median_seconds: percentile(50),
    p90_seconds: percentile(90),
    distribution: BANDS.map((from, index) => ({
      from_seconds: from,
      to_seconds: BANDS[index + 1] ?? null,
      decisions: between(from, BANDS[index + 1] ?? Infinity),
    })),
  };
}
