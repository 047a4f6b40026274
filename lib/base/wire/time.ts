export function addSeconds(time: Date, seconds: number): Date {
  return new Date(time.getTime() + Math.round(seconds * 1000));
}

export function isoOrNull(time: Date | null): string | null {
  return time && time.toISOString();
}
