// read-line.ts knows unbash's nodes by patterns in their names, which the compiler cannot check.
import { expect, test } from "vitest";
import { readLine } from "./read-line";

test.for([
  "x=1",
  "f() { ls; }",
  "coproc ls",
  "ls {fd}>&1",
  "[[ a ]]",
  "((1))",
  "ls $((1))",
  "for ((;;)); do ls; done",
])("unbash's node for %s is known to alter the shell", (line) =>
  expect(readLine(line)?.altersShell).toBe(true),
);

test.for([
  "ls $(rm)",
  "ls `rm`",
  "ls <(rm)",
  'ls "${x:-$(rm)}"',
  "ls $(($(rm)))",
  "ls > $(rm)",
  "ls <<E\n$(rm)\nE",
])("unbash's walk reaches the inner command of %j", (line) =>
  expect(readLine(line)?.runs.map(({ words }) => words[0].text)).toContain("rm"),
);

test.for(["ls 'open", "ls $(if)", "ls `fi`"])("unbash reports the error in %s on a script's node", (line) => {
  expect(readLine(line)).toBeNull();
});

test.for(["$(", "<("])("text nested in %s is charged at each level", (opening) => {
  const nested = (levels: number) =>
    `${`ls ${opening}`.repeat(levels)}ls ${"a".repeat(2000)}${")".repeat(levels)}`;
  expect(readLine(nested(2))).not.toBeNull();
  expect(readLine(nested(8))).toBeNull();
});
