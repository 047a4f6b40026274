import { expect, test } from "vitest";
import type { JsonObject } from "@/lib/base/json/value";
import type { PolicyChange } from "@/lib/features/policies/changes";
import { readableChanges } from "./readable-changes";

const changed = (name: string, before: JsonObject, after: JsonObject): PolicyChange => ({
  subject: "rule",
  kind: "changed",
  name,
  before,
  after,
});
const renumbered = changed("b", { priority: 340 }, { priority: 350 });

test("a move is shown without the priorities that made room for it", () => {
  const move = changed("a", { position: 4 }, { position: 2 });
  expect(readableChanges([move, renumbered])).toEqual([move]);
});

test("a changed priority by itself is put in words", () => {
  expect(readableChanges([renumbered])).toEqual([{ ...changed("b", {}, {}), note: "Set to run later." }]);
});

test("a new order is cut to the rules that changed places", () => {
  const reordered = changed("P", { rule_order: [..."abcd"] }, { rule_order: [..."acbd"] });
  expect(readableChanges([reordered])).toEqual([
    changed("P", { rule_order: [..."bc"] }, { rule_order: [..."cb"] }),
  ]);
});
