import { expect, test } from "vitest";
import { progress } from "./progress";

test.each([
  [false, ["1000\n", "2100\n"]],
  [true, ["\r1000\x1b[K", "\r2100\x1b[K", "\r\x1b[K"]],
])("progress is shown once a second (terminal: %s)", (isTTY, expected) => {
  const written = [];
  let time = 0;
  const meter = progress({ isTTY, write: (text) => written.push(text) > 0 }, () => time);
  for (time of [10, 1000, 1500, 2100]) meter.show(() => String(time));
  meter.clear();
  expect(written).toEqual(expected);
});
