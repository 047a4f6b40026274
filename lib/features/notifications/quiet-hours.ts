import { LRUCache } from "lru-cache";
import { z } from "zod";

const MINUTE_MS = 60_000;
const DAY_MINUTES = 1440;

const clocks = new LRUCache<string, Intl.DateTimeFormat>({
  max: 200,
  memoMethod: (timeZone) =>
    new Intl.DateTimeFormat("en-GB", { timeZone, hour: "2-digit", minute: "2-digit", hourCycle: "h23" }),
});

function isTimeZone(name: string): boolean {
  try {
    return Boolean(clocks.memo(name));
  } catch {
    return false;
  }
}

const timeField = z
  .string()
  .trim()
  .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, "must be a time of day such as 22:00")
  .overwrite((time) => time.padStart(5, "0"));

export const quietHoursSchema = z
  .strictObject({
    from: timeField,
    until: timeField,
    time_zone: z.string().trim().max(64).refine(isTimeZone, "must be a time zone such as Europe/Paris"),
  })
  .refine(({ from, until }) => from !== until, "must not start and end at the same time");
export type QuietHours = z.infer<typeof quietHoursSchema>;

const minuteOf = (time: string): number => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
const minutesFrom = (start: number, end: number): number => (end - start + DAY_MINUTES) % DAY_MINUTES;

/** When the quiet hours that `time` falls in end, or null if it is outside them. */
export function quietUntil(hours: QuietHours | null, time: Date): Date | null {
  if (!hours) return null;
  const clock = clocks.memo(hours.time_zone);
  const [from, until] = [minuteOf(hours.from), minuteOf(hours.until)];
  let at = Math.floor(time.getTime() / MINUTE_MS) * MINUTE_MS;
  // An hour at a time, because the clocks may change on the way.
  for (let step = 0; step < 48; step++) {
    const minute = minuteOf(clock.format(at));
    if (minutesFrom(from, minute) >= minutesFrom(from, until)) break;
    at += Math.min(minutesFrom(minute, until), 60 - (minute % 60)) * MINUTE_MS;
  }
  return at > time.getTime() ? new Date(at) : null;
}
