import fc from "fast-check";
import { expect, test } from "vitest";
import { merge } from "./merge";

const over = (value) => ({ path: "$.amount", op: "gt", value });
const currency = (value) => ({ path: "$.currency", op: "eq", value });
const rule = (...clauses) => ({ label: "", args_match: { clauses } });

test.each([
  ["only mine changed", 1, 2, 1, 2],
  ["only theirs changed", 1, 1, 3, 3],
  ["both made the same change", 1, 2, 2, 2],
  [
    "they edit a condition, I add one",
    rule(over(600)),
    rule(over(600), currency("USD")),
    rule(over(200)),
    rule(over(200), currency("USD")),
  ],
  [
    "each edits another condition",
    rule(over(600), currency("EUR")),
    rule(over(600), currency("USD")),
    rule(over(200), currency("EUR")),
    rule(over(200), currency("USD")),
  ],
  [
    "they name the rule",
    rule(over(600)),
    rule(over(200)),
    { ...rule(over(600)), label: "Refunds" },
    { ...rule(over(200)), label: "Refunds" },
  ],
  [
    "they remove a condition, I edit another",
    rule(over(600), currency("EUR")),
    rule(over(600), currency("USD")),
    rule(currency("EUR")),
    rule(currency("USD")),
  ],
  ["they untick one box, I tick another", ["a", "b"], ["a", "b", "c"], ["b"], ["b", "c"]],
  ["both tick the same box", ["a"], ["a", "b", "c"], ["a", "c"], ["a", "b", "c"]],
])("merges when %s", (_name, base, mine, theirs, value) => {
  expect(merge(base, mine, theirs)).toEqual({ value, conflicts: [] });
});

test.each([
  ["both change a value", 1, 2, 3, { mine: 2, theirs: 3 }],
  [
    "both edit one condition, even in different parts",
    rule(over(600)),
    rule(over(200)),
    rule({ ...over(600), op: "lt" }),
    { mine: over(200), theirs: { ...over(600), op: "lt" } },
  ],
  [
    "I remove what they edit",
    rule(over(600)),
    rule(),
    rule(over(200)),
    { mine: undefined, theirs: over(200) },
  ],
  [
    "I edit what they remove",
    rule(over(600)),
    rule(over(200)),
    rule(),
    { mine: over(200), theirs: undefined },
  ],
])("reports a conflict when %s, and either side can win it", (_name, base, mine, theirs, conflict) => {
  expect(merge(base, mine, theirs)).toEqual({ value: mine, conflicts: [conflict] });
  expect(merge(base, mine, theirs, "theirs").value).toEqual(theirs);
});

test("an edited condition is paired with the one on the same argument, whatever was removed before it", () => {
  const base = rule(currency("USD"), over(600));
  expect(merge(base, rule(currency("USD"), over(500)), rule(over(200)))).toEqual({
    value: rule(over(500)),
    conflicts: [{ mine: over(500), theirs: over(200) }],
  });
  expect(merge(base, rule(over(500)), rule(currency("EUR"), over(600)), "theirs")).toEqual({
    value: rule(over(500), currency("EUR")),
    conflicts: [{ mine: undefined, theirs: currency("EUR") }],
  });
});

test("boxes that two people tick and untick end as each of them left the ones they touched", () => {
  const ticks = fc.subarray(["a", "b", "c", "d", "e"]);
  fc.assert(
    fc.property(ticks, ticks, ticks, (base, mine, theirs) => {
      const wanted = ["a", "b", "c", "d", "e"].filter((box) =>
        (mine.includes(box) === base.includes(box) ? theirs : mine).includes(box),
      );
      const { value, conflicts } = merge(base, mine, theirs);
      expect([(value as string[]).toSorted(), conflicts]).toEqual([wanted, []]);
    }),
    { seed: 10 },
  );
});
