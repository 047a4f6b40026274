import { MatcherInput, RE2JS } from "re2js";
import { expect, test } from "vitest";
import { compileSearch } from "./search";

const PATTERNS = [
  "a*b|a",
  "key-[0-9]+",
  "(?i)KEY",
  "\\bkey\\b",
  "key|tok",
  "key",
  "(k)(e)y",
  "^.",
  "\\p{L}+$",
];

test.for(PATTERNS)("re2js reads the text for %s only in the ways that are metered", (source) => {
  const text = "💾 aaa key-12 tok é";
  const used = new Set<string | symbol>();
  const watched = Object(text);
  for (const name of Reflect.ownKeys(String.prototype).filter((name) => name !== "length")) {
    watched[name] = (...args: unknown[]) => {
      used.add(name);
      return text[name](...args);
    };
  }
  const matcher = RE2JS.compile(source).matcher(MatcherInput.utf16(watched));
  used.clear();
  let matches = 0;
  while (matcher.find()) matches++;

  expect(Math.min(matches, used.size)).toBeGreaterThan(0);
  expect(["charCodeAt", "indexOf"]).toEqual(expect.arrayContaining([...used]));
});

test("a search that rereads the text is given up, and the next one is unharmed", () => {
  const search = compileSearch("a*b|a");
  expect(search("a".repeat(5000))).toBeNull();
  expect(search("💾aab a")).toMatchObject([
    { start: 2, end: 5 },
    { start: 6, end: 7 },
  ]);
});
