export function percentile(samples: number[], percent: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor((sorted.length * percent) / 100))] ?? NaN;
}

export function describeTimes(ms: number[]): string {
  const at = (rank: number): string => `${percentile(ms, rank).toFixed(1)} ms`;
  return `median ${at(50)}, p99 ${at(99)}, slowest ${Math.max(...ms).toFixed(1)} ms of ${ms.length}`;
}
