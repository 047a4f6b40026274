// What path.ts needs of json-p3's parser, and what it does beyond RFC 9535.
import { expect, test } from "vitest";
import { MAX_DEPTH, parseJson } from "@/lib/base/json/parse";
import { Budget } from "./budget";
import { compilePath } from "./path";

function select(path: string, json: string) {
  const root = parseJson(json);
  const found = [];
  compilePath(path).walk(
    root,
    new Budget(root),
    (value, at) => void found.push({ value, location: [...at] }),
  );
  return found;
}

test("a parsed query shows its names, indexes and filters", () => {
  expect(compilePath("$.a['b c'][-1]").steps).toEqual(["a", "b c", -1]);
  expect(compilePath("$..a").steps).toBeNull();
  expect(() => compilePath("$.a[0, ?@.b]")).toThrow("has a filter selector");
});

test("an exact number is a leaf, and is handed back as it is", () => {
  const found = select("$..*", '{"ids": [12345678901234567890]}');
  expect(found.map(({ location }) => location)).toEqual([["ids"], ["ids", 0]]);
  expect(String(found[1].value)).toBe("12345678901234567890");
});

test("a name is not looked up on the prototype", () => {
  expect(select("$..constructor", '{"a": {}}')).toEqual([]);
});

test("the longest arrays and deepest objects can be searched", () => {
  expect(select("$[*]", JSON.stringify(Array(200_000).fill(0))).length).toBe(200_000);
  expect(select("$..a", `${'{"a":'.repeat(MAX_DEPTH)}1${"}".repeat(MAX_DEPTH)}`).length).toBe(MAX_DEPTH);
});
