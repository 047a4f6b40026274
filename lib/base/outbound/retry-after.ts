const LONGEST_WAIT_SECONDS = 3600;

/** The wait that a reply asks for, in seconds or as an HTTP date, up to an hour. */
export function retryAfter(headers: Headers, now: Date): number | undefined {
  const text = headers.get("retry-after") ?? "";
  // Date.parse alone would read "-5" as a day in 2001, and a date without a zone as local time.
  const seconds = text.endsWith("GMT") ? (Date.parse(text) - now.getTime()) / 1000 : Number(text);
  return seconds > 0 ? Math.min(Math.ceil(seconds), LONGEST_WAIT_SECONDS) : undefined;
}
