export function addSeconds(time: Date, seconds: number): Date {
  return new Date(time.getTime() + Math.round(seconds * 1000));
}

/** UTC days since 1970. */
export function dayOf(time: Date): number {
  return Math.floor(time.getTime() / 86_400_000);
}

export function isoOrNull(time: Date | null): string | null {
  return time && time.toISOString();
}
