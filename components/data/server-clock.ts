/** How far the server's clock is ahead of the browser's. */
let offset = 0;

/** A reply's Date header is in whole seconds, and was written at some time between asking and now. */
export function learnServerTime({ headers }: Response, askedAt: number): void {
  const written = Date.parse(headers.get("Date") ?? "");
  if (written) offset = Math.min(Math.max(offset, written - Date.now()), written + 1000 - askedAt);
}

export function serverNow(): number {
  return Date.now() + offset;
}
