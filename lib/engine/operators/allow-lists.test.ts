import { expect, test } from "vitest";
import { compile } from "../compile";
import { evaluate } from "../evaluate";

test.each([
  ["command", ["git status"], "git status -s", "allow"],
  ["command", ["git status"], "git status && rm -r build", "pending_approval"],
  ["command", ["git status"], "git status > build", "pending_approval"],
  ["path_under", "/srv/app", "/srv/app/x", "allow"],
  ["path_under", "/srv/app", "/srv/app/../keys", "pending_approval"],
  ["path_under", "/srv/app", "/srv/app2/x", "pending_approval"],
  ["path_under", "/srv/app", "x", "pending_approval"],
  ["host_match", "example.com", "https://example.com/", "allow"],
  ["host_match", "example.com", "https://example.com@other.test/", "pending_approval"],
])("allowing %s %j and holding the rest, %j gives %s", (op, value, x, verdict) => {
  const definition = { verdict: "allow", args_match: { clauses: [{ path: "$.x", op, value }] } };
  const policy = compile({
    id: 1,
    name: "P",
    default_verdict: "pending_approval",
    show_args: [],
    rules: [{ id: 1, definition }],
  });
  expect(evaluate(policy, { toolName: "t", skillName: null, stage: "mcp", args: { x } }).verdict).toBe(
    verdict,
  );
});
