import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { HOST_IDS } from "@/lib/programs/cli/hook/hosts/all";
import { finish, ROOT, spawnCli } from "../support/cli";
import { test } from "../support/fixtures";
import { newHome } from "../support/home";
import { agentEnv, approveNext, heldCalls } from "../support/review";
import { BAD_ANSWERS, standIn } from "../support/stand-in";
import { freePort } from "../support/wait";

const HOLD = { verdict: "pending_approval", show_args: ["$"], agent_message: "Open a pull request." };
const REDACT = { verdict: "sanitize", sanitize: { presets: ["email"] } };
const SILENT = { code: 0, stdout: "", stderr: "" };

/** Replays what `npm run check:hosts -- --record` saw the host send, as if it ran in a new home folder. */
function replay(hostId, env) {
  const home = newHome();
  const text = readFileSync(join(ROOT, `e2e/hosts/events/${hostId}.json`), "utf8");
  const { events } = JSON.parse(text.replaceAll("/sandbox", home.root));
  const [shell, failing, write, mcp] = [0, 2, 4, 6].map((at) => ({
    before: events[at],
    after: events[at + 1],
  }));
  if (hostId === "codex") {
    const transcript = shell.before.transcript_path.replace(home.root, "");
    home.write(transcript, { type: "session_meta", payload: { cwd: home.project } });
  }
  const send = (event, ...flags) =>
    home.hook([hostId, ...flags], env, typeof event === "string" ? event : JSON.stringify(event));
  const command = (text, input = {}, fields = {}) => ({
    ...shell.before,
    tool_input: { ...shell.before.tool_input, command: text, ...input },
    ...fields,
  });
  return { ...home, shell, failing, writes: write, mcp, send, command };
}

const REDACTED = "mail [redacted:email]";
const described = { command: REDACTED, description: "Run it" };
const ANSWERS = {
  "claude-code": {
    approved: { hookSpecificOutput: expect.objectContaining({ permissionDecision: "allow" }) },
    redacted: {
      hookSpecificOutput: {
        hookEventName: "PreToolUse",
        permissionDecision: "ask",
        permissionDecisionReason: expect.stringMatching(/claude -p.*blocked and has not run/),
        updatedInput: described,
      },
    },
  },
  // Codex prints "Failed" for an "allow" with no new input.
  codex: {
    redacted: {
      hookSpecificOutput: {
        hookEventName: "PreToolUse",
        permissionDecision: "allow",
        updatedInput: { command: REDACTED },
      },
    },
  },
  gemini: { redacted: { hookSpecificOutput: { hookEventName: "BeforeTool", tool_input: described } } },
  opencode: { redacted: { args: described } },
};

const STAGING = { connection: "staging" };
const NOTE = expect.stringContaining('from "prod" to "staging"');
const allowed = { permissionDecision: "allow", updatedInput: STAGING, additionalContext: NOTE };
/** What the hook prints before and after an edited call. */
const EDITED = {
  "claude-code": [{ hookSpecificOutput: expect.objectContaining(allowed) }, ""],
  codex: [{ hookSpecificOutput: { hookEventName: "PreToolUse", ...allowed } }, ""],
  gemini: [
    { hookSpecificOutput: { hookEventName: "BeforeTool", tool_input: STAGING } },
    { hookSpecificOutput: { hookEventName: "AfterTool", additionalContext: NOTE } },
  ],
  opencode: [{ args: STAGING, note: NOTE }, ""],
};

describe.each(HOST_IDS)("the hook for %s", (hostId) => {
  test("says nothing of an allowed call, blocks a denied one and passes on a redaction", async ({
    workspace,
    agent,
  }) => {
    await workspace.addRule({
      tool_name_glob: "db.write",
      priority: -1,
      verdict: "deny",
      agent_message: "Read it.",
    });
    await workspace.addRule(REDACT);
    const { send, command, shell, mcp } = replay(hostId, agentEnv(agent));
    const [allowed, denied, redacted, skipped, notSkipped] = await Promise.all([
      send(shell.before),
      send(mcp.before),
      send(command("mail ann@example.com")),
      send(mcp.before, "--gated-server", "db"),
      send(mcp.before, "--gated-server", "d"),
    ]);
    expect([allowed, skipped]).toEqual([SILENT, SILENT]);
    for (const result of [denied, notSkipped])
      expect(result).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(/denied.*Read it\./) });
    expect(JSON.parse(redacted.stdout)).toEqual(ANSWERS[hostId].redacted);
  });

  test("runs approved calls in their folders, and reports how they ended", async ({ workspace, admin }) => {
    await workspace.addRule(HOLD);
    const host = replay(hostId, agentEnv(await workspace.addAgent()));
    const outcomes = [];
    for (const { before, after } of [host.shell, host.failing, host.writes, host.mcp]) {
      const [{ code, stdout }, { id }] = await Promise.all([host.send(before), approveNext(admin)]);
      expect([code, stdout ? JSON.parse(stdout) : undefined]).toEqual([0, ANSWERS[hostId].approved]);
      expect(await host.send(after, "--report")).toEqual(SILENT);
      const card = await admin.get(`firewall/approvals/${id}`);
      expect(card).toMatchObject({ agent_id: hostId, conversation_id: before.session_id });
      expect(JSON.parse(card.shown_context[0].json)).toEqual({ cwd: before.cwd, project_root: host.project });
      outcomes.push(card.outcome && `${card.outcome.status} ${card.outcome.summary}`);
    }
    // Codex does not say how a shell command ended.
    const ofShell =
      hostId === "codex" ? [null, null] : [expect.stringMatching(/^succeeded/), "failed exit code 3"];
    expect(outcomes).toEqual([...ofShell, ...Array(2).fill(expect.stringMatching(/^succeeded/))]);
  });

  test("passes on a reviewer's edit, tells the model, and reports the outcome", async ({
    workspace,
    admin,
  }) => {
    await workspace.addRule({ ...HOLD, editable_args: ["$.connection"] });
    const { send, mcp } = replay(hostId, agentEnv(await workspace.addAgent()));
    const answering = send(mcp.before);
    const [{ id }] = await heldCalls(admin);
    await admin.edit(id, { "$.connection": "staging" });
    const before = JSON.parse((await answering).stdout);
    const { stdout } = await send({ ...mcp.after, tool_input: STAGING }, "--report");
    expect([before, stdout && JSON.parse(stdout)]).toEqual(EDITED[hostId]);
    expect((await admin.get(`firewall/approvals/${id}`)).outcome.status).toBe("succeeded");
  });

  test("refuses the events of other hosts, which would ignore its redaction", async ({
    workspace,
    agent,
  }) => {
    await workspace.addRule(REDACT);
    const { send } = replay(hostId, agentEnv(agent));
    for (const other of HOST_IDS.filter((id) => id !== hostId)) {
      expect(await send(replay(other, {}).command("mail ann@example.com"))).toEqual({
        code: 2,
        stdout: "",
        stderr: expect.stringContaining(`holdpoint hook install ${other}`),
      });
    }
  });
});

test("an approval is found again after the deadline, with other words and another timeout, only in its folder and once", async ({
  workspace,
  admin,
  agent,
}) => {
  await workspace.addRule(HOLD);
  const { send, command, project } = replay("claude-code", agentEnv(agent));
  const remove = (input, fields?) => send(command("rm -rf data", input, fields), "--deadline", "2");
  const late = await remove({ description: "Clear the data", timeout: 1000 });
  const [card] = await heldCalls(admin);
  expect(late).toMatchObject({ code: 2, stderr: expect.stringContaining(card.url) });
  expect(late.stderr).toContain("Open a pull request.");
  expect(card).toMatchObject({
    justification: "Clear the data",
    shown_args: [{ json: '{"command":"rm -rf data"}' }],
  });

  await admin.approve(card.id);
  expect((await remove({}, { cwd: join(project, "other") })).code).toBe(2);
  const repeat = await send(command("rm -rf data", { description: "Other words", timeout: 60_000 }));
  expect(JSON.parse(repeat.stdout)).toEqual(ANSWERS["claude-code"].approved);
  expect((await remove({})).code).toBe(2);
});

test("a program that only resembles Claude Code is offered no edit, and gets no edited approval", async ({
  workspace,
  admin,
}) => {
  await workspace.addRule({ ...HOLD, editable_args: ["$.command"] });
  const { send, command } = replay("claude-code", agentEnv(await workspace.addAgent()));
  const lookalike = (text) => send(command(text, {}, { prompt_id: undefined }), "--deadline", "2");
  await Promise.all([lookalike("one"), send(command("two"), "--deadline", "2")]);
  const holds = await heldCalls(admin, 2);
  const offers = holds.map(({ shown_args: [{ json }], editable_args }) => [
    JSON.parse(json).command,
    editable_args,
  ]);
  expect(Object.fromEntries(offers)).toEqual({ one: [], two: ["$.command"] });
  await admin.edit(holds.find(({ editable_args }) => editable_args.length > 0).id, { "$.command": "three" });
  expect(await lookalike("two")).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("only with edits"),
  });
});

test("a write of 1.2 MB is judged to its end, and its approval covers all of it", async ({
  workspace,
  admin,
  agent,
}) => {
  await workspace.addRule({ ...HOLD, priority: 2 });
  const clauses = [{ path: "$.content", op: "contains", value: "forbidden" }];
  await workspace.addRule({ verdict: "deny", priority: 1, args_match: { clauses } });
  const { send, writes } = replay("claude-code", agentEnv(agent));
  const ending = (end) => ({
    ...writes.before,
    tool_input: { ...writes.before.tool_input, content: "a line\n".repeat(175_000) + end },
  });
  expect((await send(ending("forbidden"))).stderr).toContain("denied");
  const id = await agent.hold({
    tool_name: "Write",
    arguments: ending("one").tool_input,
    conversation_id: writes.before.session_id,
    agent_id: "claude-code",
    call_context: { cwd: writes.before.cwd, project_root: writes.before.cwd },
  });
  await admin.approve(id);
  const [other] = await Promise.all([
    send(ending("two")),
    heldCalls(admin).then(([card]) => admin.reject(card.id)),
  ]);
  expect(other.stderr).toContain("rejected");
  expect(JSON.parse((await send(ending("one"))).stdout)).toEqual(ANSWERS["claude-code"].approved);
});

test("an event as version 0.1.0 took it is judged, and its numbers keep their digits", async ({
  workspace,
  agent,
}) => {
  await workspace.addRule({ ...REDACT, tool_name_glob: "mail.send" });
  const { stdout } = await replay("claude-code", agentEnv(agent)).send(
    '{"tool_name":"mcp__mail__send","tool_input":{"to":"a@example.com","id":9007199254740993}}',
  );
  expect(stdout).toContain('"updatedInput":{"to":"[redacted:email]","id":9007199254740993}');
});

test.for(Object.entries(BAD_ANSWERS))("the hook blocks when the server answers %s", async ([, script]) => {
  const { send, shell } = replay("claude-code", {
    HOLDPOINT_URL: await standIn(script),
    HOLDPOINT_KEY: "any",
  });
  expect(await send(shell.before, "--deadline", "0.2")).toMatchObject({ code: 2, stdout: "" });
});

test("the hook blocks on every fault of its own, but never hides a result", async ({ agent }) => {
  const env = agentEnv(agent);
  const { send, shell, hook } = replay("gemini", env);
  const event = JSON.stringify(shell.before);
  const results = await Promise.all([
    hook(["gemini"], { ...env, HOLDPOINT_URL: `http://127.0.0.1:${await freePort()}` }, event),
    hook(["gemini"], { ...env, HOLDPOINT_KEY: "" }, event),
    hook(["cursor"], env, event),
    send("not JSON"),
    send("{}"),
    send({ ...shell.before, hook_event_name: "preToolUse" }),
    send(event, "--deadline", "soon"),
    send(event, "--nonsense"),
    send(event, "--report"),
    finish(spawnCli(["hook", "gemini", "--deadline", "0.1"], env), null),
  ]);
  for (const result of results)
    expect(result).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining("Holdpoint blocked the call"),
    });
  expect(await send("not JSON", "--report")).toEqual(SILENT);
});
