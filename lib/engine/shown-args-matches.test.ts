import { expect, test } from "vitest";
import type { ClauseResult } from "./clause-schema";
import { showArguments } from "./shown-args";
import { fieldsOf } from "./shown-args-fields";

const CONTEXT = { cwd: "/work/app", project_root: "/work/app" };

function marked(args, clause, toolName = "Bash", paths = ["$"]) {
  const shown = showArguments(args, paths, [{ ...clause, result: "true" }], undefined, {
    toolName,
    context: CONTEXT,
  });
  return fieldsOf(shown).flatMap(({ parts }) => parts.flatMap((part) => (part.matched ? part.text : [])));
}
const risk = (...value) => ({ path: "$", op: "risk", value });

test.each([
  ["npm test && git push -f origin main; ls", "force_pushes", ["git push -f origin main"]],
  ["echo 'git push -f'; git push --force", "force_pushes", ["git push --force"]],
  ["rm -r build; cd /etc && rm -r build", "deletes_outside_project", ["rm -r build"]],
  ["rm -r /work/app/x; rm -r /srv", "deletes_outside_project", ["rm -r /srv"]],
  ["ls; sudo bash -c 'ls; rm -rf /srv'", "deletes_recursively", ["sudo bash -c 'ls; rm -rf /srv'"]],
  ["if true; then echo $(git push); fi", "pushes_code", ["echo $(git push)"]],
  ["echo 🐋; for a in 1 2; do git push; done", "pushes_code", ["git push"]],
  [`echo sk-${"a1".repeat(20)}; git push`, "pushes_code", ["git push"]],
  ["ls -la; [[ -n `git push \\$x` ]]", "pushes_code", []],
  ["echo 'unclosed; git push", "pushes_code", []],
])("risk marks the command in %s", (command, family, expected) => {
  expect(marked({ command, description: "git push" }, risk(family))).toEqual(expected);
  expect(marked({ command }, { ...risk(family), path: "$.command" })).toEqual(expected);
});

test("risk marks a file's path, and adds nothing about an argument that is not shown", () => {
  const secrets = risk("touches_secrets");
  expect(marked({ file_path: "/work/app/.env", content: "x" }, secrets, "Write")).toEqual(["/work/app/.env"]);
  const command = "*** Begin Patch\n*** Add File: a\n+x\n*** Delete File: .env\n*** End Patch";
  expect(marked({ command }, secrets, "apply_patch")).toEqual([".env"]);
  const clauses = [{ ...risk("pushes_code"), result: "true" as const }];
  const shown = showArguments({ command: "git push", note: "n" }, ["$.note"], clauses);
  expect(JSON.stringify(shown)).not.toContain("command");
});

test.each([
  ["  update t set a = 1;", { value: ["write"] }, ["update"]],
  ["SELECT ';'; DROP TABLE t; -- a; b\nSELECT 2", { value: ["schema"] }, ["DROP TABLE t"]],
  ["DELETE FROM t WHERE a = 1; DELETE FROM t", { value: ["unbounded_write"] }, ["DELETE FROM t"]],
  ["BEGIN; SELECT $$;$$; DELETE FROM t; COMMIT", { value: ["read"], negate: true }, ["DELETE FROM t"]],
  ["/* drop */ -- a\nDELETE FROM t; -- b", { value: ["write"] }, ["DELETE"]],
  ["BEGIN; -- a\nDELETE FROM t; COMMIT; -- b", { value: ["read"], negate: true }, ["DELETE FROM t"]],
  ["SELECT E'\\'; DELETE FROM a; \\''; DELETE FROM t", { value: ["write"] }, []],
  ["/* /* */ ; DELETE FROM a; */ DELETE FROM t", { value: ["write"] }, []],
  ["WITH a AS (DELETE FROM t) SELECT 1", { value: ["write"] }, []],
])("sql marks the statement in %s", (sql, clause, expected) =>
  expect(marked({ sql }, { path: "$.sql", op: "sql", ...clause })).toEqual(expected),
);

test.each([
  ["ls && git push -u", ["ls && ", "git push"]],
  ["echo 'git push'; git -C x push", ["echo 'git push'; ", "git"]],
  ["git log; git diff; git -C x push; git log; git diff", ["git log; git diff; ", "git"]],
  ["# git push\nsudo git push", ["# git push\nsudo ", "git push"]],
])("command marks the one that matches in %j", (command, [before, text]) => {
  const clause = { path: "$.command", op: "command", value: "git push" };
  const [{ matches }] = showArguments({ command }, ["$"], [{ ...clause, result: "true" } as ClauseResult]);
  expect(matches[0].spans).toEqual([{ start: before.length, end: before.length + text.length }]);
});
