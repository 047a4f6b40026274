import { expect, test } from "vitest";
import { HOSTS } from "./all";

test.each([
  ["claude-code", "mcp__db__x__drop", {}, ["db x__drop", "db__x drop"]],
  ["claude-code", "mcp__db__x__drop", { mcp_server: { name: "db__x" } }, ["db__x drop"]],
  ["codex", "mcp__db__drop", {}, ["db drop"]],
  ["codex", "mcp__db__", {}, []],
  ["gemini", "mcp_db_drop", {}, []],
  ["opencode", "db_admin_drop", { mcp_servers: ["db", "db admin", "d"] }, ["db_admin drop", "db admin_drop"]],
  ["opencode", "apply_patch", { mcp_servers: ["apply"] }, []],
])("%s reads %s with %j as %j", (id, name, event, readings) => {
  expect(HOSTS[id].mcpTools(name, event).map(({ server, tool }) => `${server} ${tool}`)).toEqual(readings);
});

test.each([
  ["claude-code", "Bash", { prompt_id: "p" }],
  ["codex", "view_image", {}],
  ["opencode", "bash", {}],
])("%s takes no edit of %s with %j", (id, name, event) => {
  expect(HOSTS[id].takesEdits(name, event)).toBe(false);
});

const shell = (llmContent) => ({ tool_name: "run_shell_command", tool_response: { llmContent } });

test.each([
  ["claude-code", { hook_event_name: "PostToolUse", tool_response: { backgroundTaskId: "b1" } }, undefined],
  ["claude-code", { hook_event_name: "PostToolUseFailure", error: "No such file" }, "failed"],
  ["codex", { tool_name: "Bash", tool_response: "Exit code: 0" }, undefined],
  ["codex", { tool_response: { isError: true } }, "failed"],
  ["gemini", shell("Output: log\nExit Code: 3\nmore\nProcess Group PGID: 1"), "succeeded"],
  ["gemini", shell("Output: log\nSignal: 9\nProcess Group PGID: 1"), "failed"],
  ["gemini", { tool_response: { error: { message: "No such file" } } }, "failed"],
  ["opencode", { tool_response: { exit: null } }, "failed"],
])("%s reads %j as the outcome %s", (id, event, status) => {
  expect(HOSTS[id].outcome(event)?.status).toBe(status);
});
