import { describe, expect } from "vitest";
import { test } from "../support/fixtures";
import { addMcpServer, connectMcp, idIn, postMcp, PROD, startHeld } from "../support/mcp-client";
import { REPORT, textResult } from "../support/mcp-server";
import { standIn } from "../support/stand-in";
import { until } from "../support/wait";
import { DENY_DESTRUCTIVE, HOLD_PROD_WRITES } from "../support/workspace";

const REVISIONS = ["2025", "2026"] as const;
const textOf = (result) => result.content[0].text;
const rawCall = (name: string, args: string) =>
  `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"${name}","arguments":${args}}}`;

describe.each(REVISIONS.flatMap((client) => REVISIONS.map((server) => [client, server])))(
  "a %s client and a %s server",
  (clientRevision, serverRevision) => {
    test("tools are listed, and results, errors and progress pass unchanged", async ({ admin, agent }) => {
      const server = await addMcpServer(admin, serverRevision, { headers: { Authorization: "Bearer own" } });
      const client = await connectMcp(agent, clientRevision);
      expect(await client.toolNames()).toEqual(["db.read", "db.write", "db.report", "db.fail", "db.count"]);
      expect(await client.call("db.report")).toMatchObject(REPORT);
      expect(await client.call("db.fail")).toMatchObject({
        ...textResult("the disk is full"),
        isError: true,
      });
      await expect(client.call("db.missing")).rejects.toMatchObject({
        code: -32602,
        ...(serverRevision === "2025" && { data: { name: "missing" } }),
      });
      await expect(client.call("other.read")).rejects.toThrow("Unknown tool");

      const progress = [];
      await client.call("db.count", {}, { onprogress: (step) => progress.push(step) });
      expect(progress).toEqual([0, 1].map((step) => ({ progress: step, total: 2 })));
      expect(server.calls.map(({ headers }) => headers.get("authorization"))).toEqual(
        Array(4).fill("Bearer own"),
      );
      const kept = clientRevision === "2025" && serverRevision === "2025" ? 1 : 0;
      await until("the unshared sessions to end", () => server.sessions.size === kept);
    });

    test("a call approved while it waits runs once and reports its outcome", async ({ admin, agent }) => {
      const server = await addMcpServer(admin, serverRevision);
      const { id, result } = await startHeld(await connectMcp(agent, clientRevision));
      expect(server.calls).toEqual([]);
      await admin.approve(id);
      expect(textOf(await result)).toBe(JSON.stringify(PROD));
      expect(server.calls).toHaveLength(1);
      expect(await agent.poll(id)).toMatchObject({ skill_name: "db", outcome: { status: "succeeded" } });
    });

    test("an edited call runs once as edited, and its result or error says so", async ({
      workspace,
      admin,
    }) => {
      await workspace.addRule({
        verdict: "pending_approval",
        show_args: ["$"],
        editable_args: ["$.connection"],
      });
      const agent = await workspace.addAgent();
      const server = await addMcpServer(admin, serverRevision);
      const client = await connectMcp(agent, clientRevision);
      const edited = async (name) => {
        const { id, result } = await startHeld(client, {}, name);
        await admin.edit(id, { "$.connection": "staging" });
        return {
          result: await result.catch((error) => error),
          outcome: (await agent.poll(id)).outcome.status,
        };
      };
      const note = { type: "text", text: expect.stringMatching(/reviewer changed.*"prod" to "staging"/) };

      expect(await edited("db.write")).toMatchObject({
        result: { content: [{ text: '{"connection":"staging"}' }, note] },
        outcome: "succeeded",
      });
      const { result } = await edited("db.report");
      expect([result.content, result.structuredContent]).toEqual([
        [
          ...REPORT.content,
          note,
          { type: "resource", resource: expect.objectContaining({ text: note.text }) },
        ],
        REPORT.structuredContent,
      ]);
      expect(await edited("db.missing")).toMatchObject({ result: { message: note.text }, outcome: "failed" });

      // A client that did not wait repeats its call, and cannot name the approval.
      const hasty = await connectMcp(agent, clientRevision, { query: "?wait=0" });
      await admin.edit(idIn(textOf(await hasty.call("db.write", PROD))), { "$.connection": "staging" });
      const repeats = await Promise.all([1, 2, 3].map(() => hasty.call("db.write", PROD)));
      expect(repeats.filter(({ isError }) => !isError)).toMatchObject([{ content: [{}, note] }]);
      expect(server.calls.map(({ text }) => JSON.parse(text).params.arguments)).toEqual(
        Array(4).fill({ connection: "staging" }),
      );
      expect(server.calls[0].headers.get("mcp-param-connection")).toBe(
        serverRevision === "2026" ? "staging" : null,
      );
    });
  },
);

describe.each(REVISIONS)("a %s client", (revision) => {
  test("gets the id when the wait ends, and its repeat runs once", async ({ admin, agent }) => {
    const server = await addMcpServer(admin);
    const client = await connectMcp(agent, revision, { query: "?wait=0.05" });
    const first = await client.call("db.write", PROD);
    expect(first.isError).toBe(true);
    const id = idIn(textOf(first));
    expect(idIn(textOf(await client.call("db.write", PROD)))).toBe(id);

    await admin.approve(id);
    const headers = { "x-holdpoint-conversation-id": "another" };
    const other = await connectMcp(agent, revision, { query: "?wait=0", headers });
    expect(idIn(textOf(await other.call("db.write", PROD)))).not.toBe(id);
    expect(server.calls).toEqual([]);

    const repeats = await Promise.all([1, 2, 3].map(() => client.call("db.write", PROD)));
    expect(repeats.filter((result) => !result.isError)).toHaveLength(1);
    expect(server.calls).toHaveLength(1);
  });

  test.for(["cancels", "leaves"])("that %s has nothing claimed or run", async (how, { admin, agent }) => {
    const server = await addMcpServer(admin);
    const [client, neighbour] = [await connectMcp(agent, revision), await connectMcp(agent, revision)];
    const cancel = new AbortController();
    const { id, result } = await startHeld(client, { signal: cancel.signal });
    await admin.post("firewall/skills", { name: "db", mode: "quarantine" });
    // It has the same key and JSON-RPC id.
    const bystander = await startHeld(neighbour, {}, "db.read");
    if (how === "cancels") cancel.abort();
    else await client.close();
    await expect(result).rejects.toThrow();

    await admin.approve(bystander.id);
    expect((await bystander.result).isError).toBeFalsy();
    await admin.approve(id);
    await neighbour.toolNames();
    expect(await agent.poll(id)).toMatchObject({ claimable: true });
    expect(server.calls).toHaveLength(1);
  });

  test("that cancels a running call stops the tool", async ({ admin, agent }) => {
    let running: AbortSignal;
    const hang = { run: (_args, { signal }) => new Promise(() => (running = signal)) };
    await addMcpServer(admin, revision, {}, { hang });
    const cancel = new AbortController();
    const result = (await connectMcp(agent, revision)).call("db.hang", {}, { signal: cancel.signal });
    await until("the tool to start", () => running);
    cancel.abort();
    await expect(result).rejects.toThrow();
    await until("the tool to be stopped", () => running.aborted);
  });
});

test("a deny, a rejection and a withdrawal are tool errors", async ({ workspace, admin, agent }) => {
  const server = await addMcpServer(admin);
  await workspace.addRule({ label: "no reports", tool_name_glob: "db.report", verdict: "deny" });
  const client = await connectMcp(agent, "2026");
  expect(await client.call("db.report")).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(/^firewall deny: .*no reports/) }],
  });
  const withdrawn = await startHeld(client);
  await agent.post(`approvals/${withdrawn.id}/cancel`);
  expect(textOf(await withdrawn.result)).toContain("expired or was withdrawn");
  const rejected = await startHeld(client);
  await admin.reject(rejected.id, "not today");
  expect(textOf(await rejected.result)).toMatch(/^firewall deny: rejected by a reviewer: not today\n/);
  expect(server.calls).toEqual([]);
});

test.for(REVISIONS)("rules read the hints of a %s server's tools", async (revision, { workspace, admin }) => {
  const run = () => textResult("done");
  const tools = {
    read: { run, annotations: { destructiveHint: false } },
    wipe: { run, annotations: { destructiveHint: true } },
    plain: { run },
  };
  const server = await addMcpServer(admin, revision, {}, tools);
  await workspace.addRule(DENY_DESTRUCTIVE);
  const client = await connectMcp(await workspace.addAgent(), revision);
  for (const name of ["db.read", "db.plain"]) expect(textOf(await client.call(name))).toBe("done");
  for (const name of ["db.wipe", "db.unlisted"])
    expect(textOf(await client.call(name))).toMatch(/^firewall deny: .*Ask an operator\.$/);
  expect(server.calls).toHaveLength(2);
});

test("a hold's message reaches the client however the wait ends", async ({ workspace, admin }) => {
  await addMcpServer(admin);
  await workspace.addRule({ ...HOLD_PROD_WRITES, agent_message: "Try staging." });
  const agent = await workspace.addAgent();
  const headers = { "x-holdpoint-agent-id": "planner" };
  const hasty = await connectMcp(agent, "2026", { query: "?wait=0", headers });
  const undecided = await hasty.call("db.write", { ...PROD, table: "plans" });
  expect((await agent.poll(idIn(textOf(undecided)))).agent_id).toBe("planner");

  const client = await connectMcp(agent, "2026");
  const results = [undecided];
  for (const end of [(id) => agent.post(`approvals/${id}/cancel`), (id) => admin.reject(id)]) {
    const { id, result } = await startHeld(client);
    await end(id);
    results.push(await result);
  }
  expect(results.map(textOf)).toEqual(Array(3).fill(expect.stringContaining("Try staging.")));
});

test("a quarantined server's calls are held, and a blocked one's denied", async ({ admin, agent }) => {
  const server = await addMcpServer(admin);
  await admin.post("firewall/skills", { name: "db", mode: "quarantine" });
  const client = await connectMcp(agent, "2026");
  const { id, result, progress } = await startHeld(client, {}, "db.count");
  await admin.approve(id);
  await result;
  const steps = progress.map((step) => step.progress);
  expect(steps).toEqual([...steps.keys()]);

  await admin.post("firewall/skills", { name: "db", mode: "block" });
  expect(textOf(await client.call("db.read"))).toMatch(/^firewall deny: /);
  expect(server.calls).toHaveLength(1);
});

test("a sanitised call reaches the server without the secret", async ({ workspace, admin, agent }) => {
  const server = await addMcpServer(admin);
  await workspace.addRule({
    label: "mask",
    tool_name_glob: "db.write",
    verdict: "sanitize",
    sanitize: { presets: ["email"] },
  });
  const result = await (
    await connectMcp(agent, "2026")
  ).call("db.write", { connection: "ann@example.com", n: 1 });
  expect(JSON.parse(textOf(result))).toEqual({ connection: expect.not.stringContaining("ann@"), n: 1 });
  expect(JSON.stringify([server.calls[0].text, ...server.calls[0].headers])).not.toContain("ann@");
});

test("numbers keep every digit, to the tool and back", async ({ admin, agent }) => {
  const server = await addMcpServer(admin, "2025");
  const exact = '{"id":9007199254740993,"__proto__":{"price":0.12345678901234567890123}}';
  const result = '{"content":[],"structuredContent":{"ids":[9007199254740993]}}';
  server.answerCalls = ({ id }) =>
    new Response(`{"jsonrpc":"2.0","id":${id},"result":${result}}`, {
      headers: { "content-type": "application/json" },
    });
  expect((await postMcp(agent, rawCall("db.read", exact))).text).toContain('{"ids":[9007199254740993]}');
  expect(server.calls[0].text).toContain(`"arguments":${exact}`);
});

test("a batch, a repeated key and an oversized body are refused, and nothing runs", async ({
  admin,
  agent,
}) => {
  const server = await addMcpServer(admin);
  const padded = (mib: number) => rawCall("db.report", `{"text":"${"x".repeat(mib * 2 ** 20)}"}`);
  const batch = `[{"jsonrpc":"2.0","id":0,"method":"ping"},${rawCall("db.write", JSON.stringify(PROD))}]`;
  expect(await postMcp(agent, batch)).toMatchObject({
    status: 400,
    text: expect.stringContaining("Batches"),
  });
  expect((await postMcp(agent, rawCall("db.write", '{"connection":"prod","connection":"dev"}'))).status).toBe(
    400,
  );
  expect((await postMcp(agent, rawCall("db.write", '"prod"'))).text).toContain('"error"');
  expect((await postMcp(agent, rawCall("db.write ", "{}"))).text).toContain("no spaces at either end");
  expect((await postMcp(agent, rawCall("db.read", "{}").replace('"id":1,', ""))).status).toBe(202);
  expect((await postMcp(agent, padded(32))).status).toBe(413);
  expect(server.calls).toEqual([]);
  expect((await postMcp(agent, padded(2))).text).toContain("structuredContent");
});

test("a server that is down or silent hides only its own tools", async ({ admin, agent }) => {
  await addMcpServer(admin, "2026", {}, { read: { run: () => textResult("") } });
  (await addMcpServer(admin, "2026", { name: "down" })).stop();
  await admin.post("firewall/mcp_servers", { name: "silent", url: await standIn(() => {}) });
  const client = await connectMcp(agent, "2026");
  expect(await client.toolNames()).toEqual(["db.read"]);
  expect(textOf(await client.call("down.read"))).toContain(
    "the connection was refused. The call has not run",
  );
});

test("an approval is not spent on a server that is down", async ({ admin, agent }) => {
  const server = await addMcpServer(admin);
  const client = await connectMcp(agent, "2025");
  const { id, result } = await startHeld(client);
  server.isDown = true;
  await admin.approve(id);
  expect(textOf(await result)).toContain(`approval ${id} stays open`);
  server.isDown = false;
  expect(textOf(await client.call("db.write", PROD))).toBe(JSON.stringify(PROD));
});

test("a call to a server that is down uses no grant, and is not logged as let through", async ({
  workspace,
  admin,
  agent,
}) => {
  await workspace.addRule({ tool_name_glob: "db.report", verdict: "pending_approval", allow_grants: true });
  const server = await addMcpServer(admin);
  const client = await connectMcp(agent, "2025", { query: "?wait=0" });
  await admin.grant(idIn(textOf(await client.call("db.report"))), { minutes: 5, max_uses: 1 });
  server.isDown = true;
  for (const name of ["db.report", "db.read"])
    expect(textOf(await client.call(name, { n: 1 }))).toContain("The call has not run");
  server.isDown = false;
  expect(await client.call("db.report", { n: 1 })).toMatchObject(REPORT);
  expect((await admin.list("firewall/events?order=asc")).slice(1)).toMatchObject([
    { verdict: "deny", reason_code: "server_unavailable" },
    { verdict: "deny", reason_code: "server_unavailable" },
    { verdict: "allow", reason_code: "granted" },
  ]);
});

const events = (text: string) => new Response(text, { headers: { "content-type": "text/event-stream" } });

test.for(
  Object.entries({
    "an HTTP error": () => new Response("Bad gateway", { status: 502 }),
    "a redirect": () => new Response(null, { status: 307, headers: { location: "/mcp/" } }),
    "an empty 202": () => new Response(null, { status: 202 }),
    "a stream that ends early": () => events(": wait\n\n"),
    "too much": () => events(`data: "${"x".repeat(33 * 2 ** 20)}"\n\n`),
    "a header mismatch": ({ id }) =>
      Response.json({ jsonrpc: "2.0", id, error: { code: -32020, message: "Mismatch" } }, { status: 400 }),
  }),
)("a call answered with %s is not sent again", async ([, answer], { admin, agent }) => {
  const server = await addMcpServer(admin);
  server.answerCalls = answer;
  const { id, result } = await startHeld(await connectMcp(agent, "2025"));
  await admin.approve(id);
  expect(await result.then(textOf, String)).toMatch(/may have run|Mismatch/);
  expect(server.calls).toHaveLength(1);
  expect(await agent.poll(id)).toMatchObject({ outcome: { status: "failed" } });
});
