import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { inTurn } from "./turns";

test("a crowd keeps its order, and another caller does not wait for it", async () => {
  const order = [];
  const crowd = Array.from({ length: 1000 }, (_, n) => n);
  for (const n of crowd) inTurn("crowd", () => order.push(n));
  inTurn("other", () => order.push("same turn"));
  expect(order).toHaveLength(32);

  await nextTurn();
  inTurn("third", () => order.push("next turn"));
  while (order.length < 1002) await nextTurn();

  expect(order.filter((each) => typeof each === "number")).toEqual(crowd);
  expect(order.slice(40, 42)).toEqual(["next turn", "same turn"]);
});
