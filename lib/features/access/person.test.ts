import { expect, test } from "vitest";
import { describePerson } from "./person";

const email = "eve@example.com";

test.each([
  ["Eve Adams", "Eve Adams (eve@example.com)"],
  ["Émile", "Émile (eve@example.com)"],
  [email, email],
  ["ada@example.com", email],
  ["Ada (ada\uff20example.com)", email],
  ["Ada\u202e\u2066", "Ada (eve@example.com)"],
  ["Ada\n\n\u2003 approved", "Ada approved (eve@example.com)"],
  ["\u2800\u200b", email],
  ["A".repeat(200), `${"A".repeat(40)}… (eve@example.com)`],
  [null, email],
])("the name %j is shown as %j", (name, shown) => {
  expect(describePerson({ name, email })).toBe(shown);
});

test("someone with no email is shown by name", () => {
  expect(describePerson({ name: "command line" })).toBe("command line");
});
