import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { hasPublicData, publicData } from "@/e2e/support/public-data";
import { Budget } from "./budget";
import { compilePath, formatPath, valueAt } from "./path";

test.skipIf(!hasPublicData)("paths follow the RFC 9535 compliance suite, and filters are refused", () => {
  const { tests } = JSON.parse(readFileSync(publicData("jsonpath/cts.json"), "utf8"));
  expect(tests).toHaveLength(703);
  for (const { name, selector, invalid_selector, document, result, results } of tests) {
    if (invalid_selector || /[[,]\s*\?/.test(selector)) {
      expect.soft(() => compilePath(selector), name).toThrow();
      continue;
    }
    const { steps, walk } = compilePath(selector);
    const values = [];
    walk(document, new Budget(document), (value) => void values.push(value));
    expect.soft(results ?? [result], name).toContainEqual(values);
    if (steps) expect.soft(valueAt(document, steps), name).toEqual(values[0]);
  }
});

test("a formatted path leads back to its place", () => {
  const location = ["items", 0, "a.b", 'say "hi"', "0"];
  expect(formatPath(location)).toBe('$.items[0]["a.b"]["say \\"hi\\""]["0"]');
  expect(compilePath(formatPath(location)).steps).toEqual(location);
});
