import { expect, test } from "vitest";
import { afterSending, nextTimeFor } from "./pace";
import { quietHoursSchema, quietUntil } from "./quiet-hours";

/** The seconds at which a member is sent messages about holds that come at these seconds. */
function messagesFor(holds: number[]) {
  const member = { sentJson: "{}", quietHoursJson: null };
  const sent: number[] = [];
  for (const second of holds) {
    if (second <= (sent.at(-1) ?? -1)) continue;
    const at = nextTimeFor(member, "email", new Date(second * 1000));
    member.sentJson = afterSending(member, "email", at);
    sent.push(at.getTime() / 1000);
  }
  return sent;
}

test("a hundred holds in a minute make four messages, and one after a calm goes at once", () => {
  const burst = Array.from({ length: 100 }, (_, n) => n * 0.6);
  expect(messagesFor([...burst, 101, 400, 401])).toEqual([0, 10, 40, 100, 160, 400, 410]);
});

test.each([
  ["before", "22:00", "7:00", "Europe/Paris", "2026-01-10T20:59:59Z", null],
  ["at the start", "22:00", "7:00", "Europe/Paris", "2026-01-10T21:00:00Z", "2026-01-11T06:00:00.000Z"],
  ["after midnight", "22:00", "07:00", "europe/paris", "2026-01-11T05:59:59Z", "2026-01-11T06:00:00.000Z"],
  ["at the end", "22:00", "07:00", "Europe/Paris", "2026-01-11T06:00:00Z", null],
  ["by day", "12:10", "13:20", "Asia/Kathmandu", "2026-01-11T06:30:00Z", "2026-01-11T07:35:00.000Z"],
  [
    "as clocks go forward",
    "22:00",
    "07:00",
    "Europe/Paris",
    "2026-03-28T22:00:00Z",
    "2026-03-29T05:00:00.000Z",
  ],
  [
    "ending in the lost hour",
    "22:00",
    "02:30",
    "Europe/Paris",
    "2026-03-28T22:00:00Z",
    "2026-03-29T01:00:00.000Z",
  ],
  ["as clocks go back", "22:00", "07:00", "Europe/Paris", "2026-10-24T22:00:00Z", "2026-10-25T06:00:00.000Z"],
])("quiet hours %s", (_name, from, until, time_zone, now, end) => {
  const hours = quietHoursSchema.parse({ from, until, time_zone });
  expect(quietUntil(hours, new Date(now))?.toISOString() ?? null).toBe(end);
});
