import { expect } from "vitest";
import { hashJson } from "@/lib/base/json/hash";
import { prodWrite } from "../support/agent";
import { Api } from "../support/api";
import { test as base, times } from "../support/fixtures";
import { LYNX, lynxClient, lynxHeaders, lynxRequest } from "../support/lynx";
import { until } from "../support/wait";

const scopes = ["events:write", "policies:read", "gateway"];
const test = base.extend({
  agent: async ({ workspace, rule: _rule }, use) => use(await workspace.addAgent({ scopes })),
  lynx: ({ agent }, use) => use(lynxClient(agent)),
});

test("a request is a card, a webhook and two events", async ({ admin, lynx, receiver }) => {
  const reason = "it sends Bearer abcdef0123456789abcdef0123456789";
  const { status, body } = await lynx.send("POST", LYNX, lynxRequest({ reason, policyId: "refunds-v2" }));
  expect([status, body]).toEqual([
    201,
    {
      id: expect.stringMatching(/^[0-9a-f-]{36}$/),
      status: "PENDING",
      expiresAt: expect.stringMatching(/Z$/),
      decidedAt: null,
      decisionReason: null,
    },
  ]);
  const [card] = await admin.list("firewall/approvals");
  expect(card).toMatchObject({
    id: body.id,
    agent_id: "billing-agent",
    agent_run_id: "run-1",
    conversation_id: "session-1",
    args_hash: "9f86d081",
    policy_name: "refunds-v2",
  });
  expect(card.held_because).toMatch(
    /^Held because the agent's own policy asked: it sends .*\[redacted:bearer_token\]$/,
  );
  expect((await receiver.messageFor(body.id)).body.data).toMatchObject({ policy_id: 0, rule_id: 0 });

  const { decided_at } = await admin.approve(body.id, "checked");
  expect(await lynx.get(`${LYNX}/${body.id}`)).toEqual({
    ...body,
    status: "APPROVED",
    decidedAt: decided_at,
    decisionReason: "checked",
  });
  const events = await admin.list("firewall/events?agent_run_id=run-1&conversation_id=session-1");
  expect(events.map((event) => event.verdict)).toEqual(["allow", "pending_approval"]);
});

test("a request needs no reason", async ({ admin, lynx }) => {
  for (const reason of [undefined, null, " "]) {
    const { id } = await lynx.post(LYNX, lynxRequest({ reason }));
    expect(await admin.get(`firewall/approvals/${id}`)).toMatchObject({
      state: "pending",
      held_because: "Held because the agent's own policy asked.",
    });
  }
});

test("a repeat gives the stored record, even at once or after a callback's rejection", async ({
  workspace,
  agent,
  lynx,
  receiver: _receiver,
}) => {
  const request = lynxRequest();
  const ids = new Set((await times(10, () => lynx.post(LYNX, request))).map((reply) => reply.id));
  expect(ids.size).toBe(1);
  const [id] = ids;
  await workspace.callback(id, { decision: "rejected", reason: "no" });
  expect(await lynx.post(LYNX, request)).toMatchObject({ id, status: "REJECTED", decisionReason: "no" });
  expect((await lynxClient(agent, "client-2").post(LYNX, request)).status).toBe("PENDING");
});

test("an undecided request expires, and no decision lands after", async ({ admin, lynx }) => {
  const request = lynxRequest({ timeoutMs: 1000 });
  const { id, expiresAt } = await lynx.post(LYNX, request);
  await until("its expiry", async () => (await lynx.post(LYNX, request)).status === "EXPIRED");
  expect(await admin.approve(id)).toMatchObject({ state: "expired", already_resolved: true });
  expect(await lynx.get(`${LYNX}/${id}`)).toEqual({
    id,
    status: "EXPIRED",
    expiresAt,
    decidedAt: expiresAt,
    decisionReason: "Approval request expired.",
  });
});

test("the event of a request that ends early gives the cause", async ({ admin, agent, lynx }) => {
  await lynx.post(LYNX, lynxRequest());
  await admin.delete(`keys/${agent.keyId}`);
  expect(await admin.list("firewall/events?verdict=deny")).toMatchObject([{ reason: "its key was revoked" }]);
});

test("an approved request opens nothing on /evaluate", async ({ admin, agent, lynx }) => {
  const { id } = await lynx.post(LYNX, lynxRequest({ inputHash: hashJson(prodWrite().arguments) }));
  expect(await admin.approve(id)).toMatchObject({ state: "approved", claimable: false });
  expect((await agent.retry(id)).verdict).toBe("pending_approval");
});

test("each error has its status and code", async ({ workspace, agent, lynx }) => {
  const request = lynxRequest();
  const { id } = await lynx.post(LYNX, request);
  const limited = lynxClient(await workspace.addAgent({ scopes, rate_limit_per_minute: 1 }));
  await limited.get(`${LYNX}/${id}`);
  const post = (client, fields = {}) => client.send("POST", LYNX, { ...request, ...fields });
  const faults = [
    { runId: undefined },
    { reason: 7 },
    { timeoutMs: 999 },
    { timeoutMs: 86_400_001 },
    { inputHash: "" },
    { inputHash: "a".repeat(65) },
    { clientRequestId: "a".repeat(161) },
    { policyId: 7 },
  ];
  const cases = [
    [400, "LYNX_CLIENT_ID_REQUIRED", post(lynxClient(agent, ""))],
    ...faults.map((fields) => [400, "INVALID_REQUEST", post(lynx, fields)]),
    [400, "INVALID_REQUEST", lynx.send("POST", LYNX, "{")],
    [401, "INVALID_API_KEY", post(new Api(agent.base, lynxHeaders("made-up")))],
    [403, "API_KEY_SCOPE_REQUIRED", post(lynxClient(await workspace.addAgent()))],
    [404, "APPROVAL_NOT_FOUND", lynxClient(agent, "client-2").send("GET", `${LYNX}/${id}`)],
    [404, "APPROVAL_NOT_FOUND", lynx.send("GET", `${LYNX}/${await agent.hold()}`)],
    [404, "APPROVAL_NOT_FOUND", lynx.send("GET", `${LYNX}/nonsense`)],
    [409, "CLIENT_REQUEST_ID_REUSED", post(lynx, { toolName: "db.drop" })],
    [409, "CLIENT_REQUEST_ID_REUSED", post(lynx, { inputHash: "other" })],
    [413, "BODY_TOO_LARGE", post(lynx, { padding: "a".repeat(1024 * 1024) })],
    [429, "RATE_LIMITED", post(limited)],
  ];
  for (const [status, code, sent] of cases) {
    const reply = await sent;
    const requestId = reply.headers.get("x-orca-request-id");
    expect
      .soft([reply.status, reply.body])
      .toEqual([status, { code, message: expect.any(String), requestId }]);
  }
});
