import { expect, test } from "vitest";
import { periodsOf } from "./periods";

const hoursOf = (periods) => periods.map(({ from, to }) => (to - from) / 3_600_000);

test("days start at the zone's midnight, which may be off the hour", () => {
  const days = periodsOf("7d", "Asia/Kathmandu", new Date("2030-01-10T18:15:00Z"));
  expect(days[0].from).toEqual(new Date("2030-01-04T18:15:00Z"));
  expect(hoursOf(days)).toEqual([24, 24, 24, 24, 24, 24, 0.25]);
});

test("when clocks go back, the day has 25 hours and the repeated hour is two periods", () => {
  const now = new Date("2025-10-26T22:59:00Z");
  expect(hoursOf(periodsOf("7d", "Europe/Paris", now))).toEqual([24, 24, 24, 24, 24, 24, 25]);
  expect(hoursOf(periodsOf("24h", "Europe/Paris", now))).toEqual(Array(24).fill(1));
});
