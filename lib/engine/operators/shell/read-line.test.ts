// read-line.ts knows unbash's nodes by patterns in their names, which the compiler cannot check.
import { expect, test } from "vitest";
import { Budget } from "../../budget";
import { readLine } from "./read-line";

const read = (line: string) => readLine(line, new Budget(line));

test.for([
  "x=1",
  "f() { ls; }",
  "coproc ls",
  "ls {fd}>&1",
  "[[ a ]]",
  "((1))",
  "ls $((1))",
  "for ((;;)); do ls; done",
])("unbash's node for %s is known to alter the shell", (line) => expect(read(line)?.altersShell).toBe(true));

test.for([
  "ls $(rm)",
  "ls `rm`",
  "ls <(rm)",
  'ls "${x:-$(rm)}"',
  "ls $(($(rm)))",
  "ls > $(rm)",
  "ls <<E\n$(rm)\nE",
])("unbash's walk reaches the inner command of %j", (line) =>
  expect(read(line)?.runs.map(({ words }) => words[0].text)).toContain("rm"),
);

test.for(["ls 'open", "ls $(if)", "ls `fi`"])("unbash reports the error in %s on a script's node", (line) => {
  expect(read(line)).toBeNull();
});

test("unbash reads a line through the methods that are metered", () => {
  const spentOn = (line: string) => {
    const budget = new Budget(line);
    readLine(line, budget);
    return budget.spent;
  };
  expect(spentOn("$(".repeat(100))).toBeGreaterThan(10 * spentOn("a".repeat(200)));
});

test.for(["$(", "<("])("text nested in %s is charged at each level", (opening) => {
  const nested = (levels: number) =>
    `${`ls ${opening}`.repeat(levels)}ls ${"a".repeat(2000)}${")".repeat(levels)}`;
  expect(read(nested(2))).not.toBeNull();
  expect(read(nested(8))).toBeNull();
});
