const HOUR_MS = 3_600_000;

/** Hours since 1970, which both databases can group by. */
export function hourOf(time: Date): number {
  return Math.floor(time.getTime() / HOUR_MS);
}

export function startOfHour(hour: number): string {
  return new Date(hour * HOUR_MS).toISOString();
}
