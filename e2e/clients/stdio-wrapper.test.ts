import { once } from "node:events";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { describe, expect, onTestFinished } from "vitest";
import { finish, ROOT, runCli, spawnCli } from "../support/cli";
import { test } from "../support/fixtures";
import { agentEnv, approveNext, heldCalls } from "../support/review";
import { sendJson, standIn } from "../support/stand-in";
import { until } from "../support/wait";
import { DENY_DESTRUCTIVE } from "../support/workspace";

const INFO = { name: "test", version: "1" };
const PROD = { name: "write", arguments: { connection: "prod" } };
const wrap = (server: string[], ...flags: string[]) => ["mcp", "--name", "db", ...flags, "--", ...server];

const CLIENTS = {
  "1.x": (launch) => {
    const client = new OldClient(INFO);
    const call = (params, options?) => client.callTool(params, undefined, options);
    return { client, call, transport: new OldTransport(launch) };
  },
  "2.x, 2026 revision": (launch) => {
    const client = new Client(INFO, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
    const call = (params, options?) => client.callTool(params, options);
    return { client, call, transport: new StdioClientTransport(launch) };
  },
};

const outcomeOf = (agent, id) => until("the outcome", async () => (await agent.poll(id)).outcome);

describe.for(Object.entries(CLIENTS))("the official client %s", ([, create]) => {
  async function connect(agent, ...flags: string[]) {
    const { client, call, transport } = create({
      command: process.execPath,
      args: ["dist/cli.js", ...wrap([process.execPath, "e2e/clients/stdio-server.mjs"], ...flags)],
      cwd: ROOT,
      env: { ...agentEnv(agent), HOLDPOINT_TOKEN: "a-member-token" },
    });
    onTestFinished(() => client.close());
    await client.connect(transport);
    return { client, call, status: async () => (await call({ name: "status" })).structuredContent };
  }

  test("lists, reads and calls, and only what is allowed or approved runs", async ({
    workspace,
    admin,
    agent,
  }) => {
    const { client, call, status } = await connect(agent);
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["write", "status"]);
    expect((await client.readResource({ uri: "db://schema" })).contents).toMatchObject([{ text: "plans" }]);

    const progress: unknown[] = [];
    const running = call(PROD, { onprogress: ({ message }) => progress.push(message) });
    await until("progress", () => progress.length);
    const approval = await approveNext(admin);
    expect((await running).structuredContent).toEqual({ writes: 1 });
    expect(approval).toMatchObject({ tool_name: "db.write", skill_name: "db" });
    expect(progress[0]).toContain(approval.id);
    expect((await outcomeOf(agent, approval.id)).status).toBe("succeeded");

    const [failure, { id }] = await Promise.all([
      call({ name: "write", arguments: { connection: "prod", fail: true } }),
      approveNext(admin),
    ]);
    expect([failure.isError, (await outcomeOf(agent, id)).status]).toEqual([true, "failed"]);

    const rejected = call(PROD);
    await admin.reject((await heldCalls(admin))[0].id, "not today");
    expect((await rejected).content[0].text).toMatch(/^firewall deny: .*not today/);

    await workspace.addRule({ label: "no writes", tool_name_glob: "db.write", verdict: "deny" });
    expect(await call({ name: "write", arguments: { connection: "dev" } })).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(/^firewall deny: .*no writes/) }],
    });
    expect(await status()).toEqual({ writes: 2, credentials: [] });
  });

  test("runs an edited call once as edited, and is told so", async ({ workspace, admin }) => {
    const rule = { tools: ["db.write"], verdict: "pending_approval", show_args: ["$"] };
    await workspace.addRule({ ...rule, editable_args: ["$.fail"] });
    const agent = await workspace.addAgent();
    const { call } = await connect(agent);
    const running = call({ name: "write", arguments: { connection: "prod", fail: true } });
    const [{ id }] = await heldCalls(admin);
    await admin.edit(id, { "$.fail": false });
    expect(await running).toMatchObject({
      isError: false,
      structuredContent: { writes: 1 },
      content: [
        { text: '{"writes":1}' },
        { text: expect.stringContaining("$.fail from true to false") },
        { type: "resource" },
      ],
    });
    expect((await outcomeOf(agent, id)).status).toBe("succeeded");
  });

  test("has the listed tools' hints judged, and gets a rule's message", async ({ workspace, admin }) => {
    await workspace.addRule(DENY_DESTRUCTIVE);
    const flags = ["--run-id", "r1", "--agent-id", "planner"];
    const { client, call, status } = await connect(await workspace.addAgent(), ...flags);
    const denied = { isError: true, content: [{ text: expect.stringMatching(/Ask an operator\.$/) }] };
    expect(await call({ name: "status" }), "before any listing").toMatchObject(denied);
    await client.listTools();
    expect(await call(PROD)).toMatchObject(denied);
    expect((await status()).writes).toBe(0);

    await workspace.addRule({
      tools: ["db.status"],
      verdict: "pending_approval",
      agent_message: "Be brief.",
    });
    const rejected = call({ name: "status" });
    const [approval] = await heldCalls(admin);
    expect(approval).toMatchObject({ agent_run_id: "r1", agent_id: "planner" });
    await admin.reject(approval.id);
    expect((await rejected).content[0].text).toContain("Be brief.");
  });

  test("gets the id when the wait ends, and its repeat runs once", async ({ admin, agent }) => {
    const { call, status } = await connect(agent, "--wait", "1");
    const held = await call(PROD);
    const { id } = await approveNext(admin);
    expect(held).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(`${id}.*Repeat`) }],
    });
    const repeats = await Promise.all([call(PROD), call(PROD)]);
    expect(repeats.filter(({ isError }) => !isError)).toHaveLength(1);
    expect((await status()).writes).toBe(1);
  });

  test("runs nothing for a cancelled call or after leaving, and can repeat it", async ({ admin, agent }) => {
    const first = await connect(agent);
    const giveUp = new AbortController();
    const cancelled = first.call(PROD, { signal: giveUp.signal }).catch(() => "cancelled");
    const abandoned = { name: "write", arguments: { connection: "prod", fail: false } };
    const [{ id }] = await heldCalls(admin);
    giveUp.abort();
    await first.status();
    await admin.approve(id);
    expect([await cancelled, (await first.status()).writes]).toEqual(["cancelled", 0]);

    const left = first.call(abandoned).catch(() => "left");
    await heldCalls(admin);
    await first.client.close();
    const other = await approveNext(admin);
    expect(await left).toBe("left");

    const second = await connect(agent);
    expect((await second.call(PROD)).structuredContent).toEqual({ writes: 1 });
    expect([(await agent.poll(id)).claimable, (await agent.poll(other.id)).claimable]).toEqual([false, true]);
  });
});

/** Wraps a server that copies what it is given to standard error. */
function tap(env) {
  const child = spawnCli(wrap(["sh", "-c", "cat >&2"]), env);
  onTestFinished(() => void child.kill());
  const seen = { server: "", client: "" };
  child.stderr.on("data", (chunk) => (seen.server += chunk));
  child.stdout.on("data", (chunk) => (seen.client += chunk));
  return { child, seen };
}

const callLine = (args: string) =>
  `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"write","arguments":${args}}}`;
const CALL = callLine('{"connection":"prod"}');

test("no line can smuggle a call to the server", async ({ agent }) => {
  const refused = [
    [`[{"jsonrpc":"2.0","method":"notifications/initialized"},${CALL}]`, 1],
    [`[[${CALL}]]`, null],
    [CALL.replace('"id":1,', ""), null],
    [CALL.replace('"params"', '"method":"ping","params"'), 1],
    [CALL.replace('"method"', '"method":"ping","Method"'), 1],
    [CALL.replace('"tools/call"', '["tools/call"]'), 1],
    [CALL.replace('"arguments"', '"argumentſ"'), 1],
    [callLine('{"connection":"prod","connection":"dev"}'), 1],
    [callLine('"{}"'), 1],
    [callLine('{"n":NaN}'), null],
    [`{"method":"ping"}${CALL}`, null],
    [callLine(`{"sql":"${"x".repeat(32 * 2 ** 20)}"}`), null],
  ];
  const passed = [
    '{ "jsonrpc":"2.0", "id":9007199254740993, "method":"x/y", "params":{"n":1.0} }',
    '[{"jsonrpc":"2.0","id":2,"method":"ping"}]',
  ];
  const input = [...refused.map(([line]) => line), "", ...passed, `{"result":\r${CALL}\r}`, ""].join("\r\n");
  const { code, stdout, stderr } = await runCli(
    wrap(["sh", "-c", "cat >&2"]),
    agentEnv(agent),
    `\uFEFF${input}`,
  );
  expect([code, stderr]).toEqual([0, [...passed, `{"result": ${CALL} }`, ""].join("\n")]);
  expect(JSON.parse(`[${stdout.trim().replaceAll("\n", ",")}]`)).toMatchObject(
    refused.map(([, id]) => ({ id, error: { message: expect.stringContaining("did not pass this on") } })),
  );
});

test("the server gets the judged or sanitised arguments, with every digit", async ({ workspace }) => {
  await workspace.addRule({
    verdict: "sanitize",
    args_match: { clauses: [{ path: "$.to", op: "eq", value: "ann@example.com" }] },
    sanitize: { presets: ["email"] },
  });
  const { child, seen } = tap(agentEnv(await workspace.addAgent()));
  const plain = callLine('{"row":12345678901234567890123,"price":1.10}');
  child.stdin.write(`${plain}\n`);
  expect(await until("the call", () => seen.server)).toBe(`${plain}\n`);
  child.stdin.write(`${callLine('{"row":9007199254740993,"to":"ann@example.com"}')}\n`);
  const sanitised = await until("the next call", () => seen.server.split("\n")[1]);
  expect(sanitised).toContain('"arguments":{"row":9007199254740993,"to":"');
  expect(sanitised).not.toContain("ann@example.com");
});

test("a gate that makes no sense refuses the call", async () => {
  const HOLDPOINT_URL = await standIn((response) => sendJson(response, { verdict: "ALLOW" }));
  const { child, seen } = tap({ HOLDPOINT_URL, HOLDPOINT_KEY: "key" });
  child.stdin.write(`${CALL}\n`);
  expect(JSON.parse(await until("the reply", () => seen.client)).result.isError).toBe(true);
  child.stdin.end();
  await once(child, "close");
  expect(seen.server).toBe("");
});

test("a server that dies ends the wrapper, and its approved call is reported", async ({ admin, agent }) => {
  const child = spawnCli(wrap(["sh", "-c", "read line; exit 3"]), agentEnv(agent));
  child.stdin.write(`${CALL}\n`);
  const [{ code }, { id }] = await Promise.all([finish(child, null), approveNext(admin)]);
  expect([code, (await agent.poll(id)).outcome.status]).toEqual([3, "failed"]);
});

test.for([
  [wrap(["true"], "--wait", "soon"), "key", 1, "--wait must be"],
  [wrap(["true"], "--name", "a.b"), "key", 1, "--name must be"],
  [wrap(["true"]), "", 1, "Set HOLDPOINT_KEY"],
  [wrap(["./no-such-server"]), "key", 127, "spawn ./no-such-server ENOENT"],
] as const)("%j stops with one line", async ([args, HOLDPOINT_KEY, code, message]) => {
  expect(await runCli(args, { HOLDPOINT_KEY })).toEqual({
    code,
    stdout: "",
    stderr: expect.stringMatching(`^holdpoint: ${message}.*\n$`),
  });
});
