import { expect, test } from "vitest";
import { retryAfter } from "./retry-after";

test.each([
  ["120", 120],
  [" 1.5 ", 2],
  ["86400", 3600],
  ["9".repeat(400), 3600],
  ["Thu, 31 Jan 2030 09:02:00 GMT", 120],
  ["Fri, 31 Jan 2031 09:00:00 GMT", 3600],
  ["Thu, 31 Jan 2030 08:59:00 GMT", undefined],
  ["0", undefined],
  ["-5", undefined],
  ["soon", undefined],
  ["", undefined],
])("Retry-After: %s", (text, seconds) => {
  expect(retryAfter(new Headers({ "Retry-After": text }), new Date("2030-01-31T09:00:00Z"))).toBe(seconds);
});
