import { expect, test } from "vitest";
import { Budget } from "../budget";
import { pathUnder } from "./path-under";

function compile(value, ignoreCase = false) {
  const test = pathUnder.compile(pathUnder.normalise(value), ignoreCase);
  return (path) => test(path, new Budget(path));
}

test.each([
  ["/srv/app", "/srv/app", true],
  [" /srv/app/ ", "//srv/./app/a/../b", true],
  ["/srv/app/**", "/../srv/app/..a", true],
  [["/tmp", "/srv/app/."], "/srv/app/a", true],
  ["/", "/a", true],
  ["/srv/app", "/srv/app/../keys", false],
  ["/srv/app", "/srv/app/a//../../keys", false],
  ["/srv/app", "/srv/app2/x", false],
  ["/srv/app", "/srv/App/x", false],
  ["/srv/caf\u00e9", "/srv/cafe\u0301/x", true],
  ["/srv/app", "app/x", null],
  ["/srv/app", "~/x", null],
  ["/srv/app", "", null],
  ["/srv/app", "/srv/app/..\\keys", null],
  ["/srv/app", "/srv/app/%2e%2e/keys", null],
  ["/srv/app", "/srv/app/a\0", null],
  ["/srv/app", ["/srv/app/a"], null],
  ["./src", "src/a", true],
  [".", "../a", null],
  [".", "/a", null],
  [".", "file:///a", null],
  ["~/.ssh", "~/a/../.ssh/id", true],
  ["C:\\App\\", "c:/app/a", true],
  ["C:\\App", "C:\\App\\..\\keys", false],
  ["C:\\App", "D:\\App\\a", false],
])("%j on %j is %j", (value, path, truth) => expect(compile(value)(path)).toBe(truth));

test("ignores case when asked", () => expect(compile("/srv/app", true)("/SRV/App/x")).toBe(true));

test.each(["", "/srv/*/app", "$HOME/a", 7])("refuses the operand %j", (value) => {
  expect(() => compile(value)).toThrow("folder");
});
