import { expect, onTestFinished } from "vitest";
import { prodWrite } from "../support/agent";
import { Api } from "../support/api";
import { ownGate, sharedServer, test } from "../support/fixtures";
import { MIB, openRequests } from "../support/strain";
import { until } from "../support/wait";

const refusal = (code: string, limit: string) => ({
  status: 429,
  retryAfter: "1",
  body: { error: expect.objectContaining({ code, message: expect.stringContaining(limit) }) },
});

test("a key may have 4,096 requests open, and other keys go on", async ({ workspace, admin, agent }) => {
  const id = await agent.hold();
  const { replies, close } = openRequests(agent, 4100, `approvals/${id}?wait=55`);
  onTestFinished(close);
  await until("the refusals", () => replies.length >= 4, 45_000);
  expect(replies.splice(0)).toEqual(Array(4).fill(refusal("too_many_open_requests", "4,096")));
  await (await workspace.addAgent()).hold();

  await admin.approve(id);
  await until("every poll's answer", () => replies.length === 4096);
  expect(new Set(replies.map(({ body }) => body.state))).toEqual(new Set(["approved"]));
  expect(await agent.retry(id)).toMatchObject({ verdict: "allow" });
});

test("a key may have 128 MiB under way, and gets them back when it leaves", async ({ agent }) => {
  const { replies, close } = openRequests(agent, 20, "mcp", Buffer.alloc(32 * MIB - 1, " "));
  onTestFinished(close);
  await until("the refusals", () => replies.length >= 16, 45_000);
  expect(replies).toEqual(Array(replies.length).fill(refusal("too_many_bytes", "128 MiB")));

  close();
  const large = prodWrite({ text: "x".repeat(MIB / 2) });
  await until("room", async () => (await agent.send("POST", "evaluate", large)).status === 200);
});

test.each(["/api/auth/callback/credentials", "/sign-in", "/api/setup"])(
  "%s refuses a large body, whether or not its length is declared",
  async (path) => {
    const { replies, close } = openRequests(new Api(sharedServer.url), 1, path, Buffer.alloc(100 * MIB));
    onTestFinished(close);
    await until("the refusal", () => replies.length);
    expect(replies).toMatchObject([{ status: 413, body: { error: { message: /1 MiB/ } } }]);

    const body = new Blob([Buffer.alloc(2 * MIB, " ")]).stream();
    const headers = { "content-type": "application/x-www-form-urlencoded" };
    const streamed = await fetch(sharedServer.url + path, { method: "POST", headers, body, duplex: "half" });
    expect(streamed.status).toBe(413);
  },
);

test("a stranger's unfinished uploads keep no member at that address from saving", async () => {
  const { server, workspace } = await ownGate();
  const path = `/api/v1/firewall/approvals/${"a".repeat(24)}/callback`;
  const { replies, close } = openRequests(new Api(server.url), 20, path, Buffer.alloc(MIB - 1, " "));
  onTestFinished(close);
  await until("a refusal", () => replies.length);
  expect(replies[0]).toEqual(refusal("too_many_bytes", "16 MiB"));
  await (await workspace.addAgent()).hold();

  close();
  const page = openRequests(new Api(server.url), 1, "/api/auth/callback/credentials", Buffer.alloc(100));
  expect((await fetch(`${server.url}/approvals`, { redirect: "manual" })).headers.get("location")).toBe("/");
  page.close();
  await fetch(`${server.url}/api/auth/csrf`);
  expect(server.output()).not.toMatch(/^\s+at /m);
});

test("a small call that is costly to judge gets the whole work limit", async ({ workspace, agent }) => {
  const clauses = [{ path: "$.command", op: "command", value: ["rm"] }];
  await workspace.addRule({ tool_name_glob: "Bash", verdict: "deny", args_match: { clauses } });
  const line = (last) => ({ tool_name: "Bash", arguments: { command: "ls a b; ".repeat(1000) + last } });
  expect(await agent.post("evaluate", line("ls"))).toMatchObject({ reason_code: "default_verdict" });
  expect(await agent.post("evaluate", line("rm x"))).toMatchObject({ reason_code: "rule_matched" });
});

test("a large call is held, approved and claimed once, like a small one", async ({ admin, agent }) => {
  const large = prodWrite({ text: "x".repeat(100_000) });
  const id = await agent.hold(large);
  const polled = agent.poll(id, 20);
  await admin.approve(id);
  expect(await polled).toMatchObject({ state: "approved" });
  const retries = await Promise.all([agent.retry(id, large), agent.retry(id, large)]);
  expect(retries.map(({ verdict }) => verdict).sort()).toEqual(["allow", "pending_approval"]);
});
