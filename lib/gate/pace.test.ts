import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { paced } from "./pace";

let clock = 0;
beforeEach(() => void vi.spyOn(performance, "now").mockImplementation(() => clock));
afterEach(() => void vi.restoreAllMocks());

test("a key's costly calls take turns, and another key goes ahead of them", async () => {
  const order = [];
  const call = (key, name, ms) =>
    paced(key, () => {
      clock += ms;
      order.push(name);
    });
  await Promise.all([call(1, "a", 8), call(1, "b", 8), call(1, "c", 0), call(2, "x", 0), call(2, "y", 0)]);
  expect(order).toEqual(["a", "x", "y", "b", "c"]);
});

test("a call that has waited 10 s is refused, and is never judged", async () => {
  const late = vi.fn();
  await Promise.all([
    paced(3, () => (clock += 8)),
    paced(3, () => (clock += 10_001)),
    expect(paced(3, late)).rejects.toMatchObject({ status: 429, code: "too_much_work" }),
  ]);
  expect(late).not.toHaveBeenCalled();
});

test("calls that are each quick add up", async () => {
  const order = [];
  const flood = Array.from({ length: 20 }, () => paced(4, () => order.push(++clock)));
  await Promise.all([...flood, paced(5, () => order.push("neighbour"))]);
  expect(order.indexOf("neighbour")).toBe(7);
});
