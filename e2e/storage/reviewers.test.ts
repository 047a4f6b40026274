import { expect, onTestFinished } from "vitest";
import { prodWrite, RETRY_HEADER } from "../support/agent";
import { runCli } from "../support/cli";
import { sharedServer, test } from "../support/fixtures";
import { LYNX, lynxClient, lynxRequest } from "../support/lynx";
import { sql } from "../support/storage";
import { answerWith, messageFrom, relayTo, toolCall } from "../support/upstream";
import { until } from "../support/wait";

const REFUNDS = {
  label: "refunds",
  tools: ["refund"],
  verdict: "pending_approval",
  reviewer_groups: ["Finance"],
};
const refund = (n: number, fields = {}) => ({ tool_name: "refund", arguments: { n }, ...fields });
const ids = (items) => items.map(({ id }) => id);
const refusal = ({ status, body }) => `${status} ${body.error?.code}`;

/** Without waiting for the step's time. */
const escalate = (id: string, seconds: number) =>
  sql(sharedServer.env, `UPDATE "Approval" SET "escalatedSeconds" = ${seconds} WHERE "id" = '${id}'`);

async function financeIn(workspace, rule = {}) {
  const reviewer = await workspace.addMember("reviewer");
  const group = await workspace.admin.post("groups", { name: "finance", members: [reviewer.email] });
  return { reviewer, group: `groups/${group.id}`, refunds: await workspace.addRule({ ...REFUNDS, ...rule }) };
}

/** The hints of a member's change stream, as they arrive. */
async function listen(member): Promise<string[]> {
  const leaving = new AbortController();
  onTestFinished(() => leaving.abort());
  const { body } = await fetch(new URL("stream", member.base), {
    headers: member.headers,
    signal: leaving.signal,
  });
  const hints = [];
  const write = (text) => void hints.push(...text.match(/(?<=data: ).+/g));
  body
    .pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write }))
    .catch(() => {});
  await until("the first ping", () => hints.length > 0);
  return hints;
}

test("admins keep groups, as typed, and cannot pull one from under a rule or a hold", async ({
  workspace,
  admin,
  agent,
}) => {
  const [ann, bo] = [await workspace.addMember("reviewer"), await workspace.addMember("developer")];
  const typed = {
    name: "  Finance ",
    members: [` ${ann.email.toUpperCase()}`, ann.email],
    slack_channel: "Refunds",
  };
  const group = await admin.post("groups", typed);
  const path = `groups/${group.id}`;
  expect(group).toMatchObject({ name: "finance", members: [ann.email], slack_channel: "#refunds" });
  expect(await admin.put(path, group)).toEqual(group);
  expect(refusal(await admin.send("POST", "groups", { name: "FINANCE" }))).toBe("409 name_taken");
  expect((await admin.send("PUT", path, { members: ["who@example.com"] })).text).toContain(
    "who@example.com is not a member",
  );
  expect(refusal(await admin.send("PUT", path, { members: [], expected: { members: [] } }))).toBe(
    "409 stale_value",
  );

  const rule = await workspace.addRule(REFUNDS);
  const id = await agent.hold(refund(1));
  const wider = { members: [ann.email, bo.email], slack_channel: "" };
  const asked = await admin.send("PUT", path, wider, { "x-holdpoint-confirm": "ask" });
  expect(asked.body.error.metadata.weakening.losses).toMatchObject([
    { causes: { first: [`${bo.email} would join it.`] } },
  ]);
  expect(await admin.put(path, wider)).toMatchObject({ members: [bo.email, ann.email], slack_channel: null });
  await admin.delete(`members/${ann.id}`);
  expect(await bo.list("groups")).toMatchObject([{ members: [bo.email] }]);

  expect((await admin.send("PUT", path, { name: "accounts" })).body.error.message).toContain(
    '"refunds" in the policy "Production"',
  );
  await admin.delete(`firewall/rules/${rule.id}`);
  expect((await admin.send("DELETE", path)).body.error).toMatchObject({
    code: "group_in_use",
    message: expect.stringContaining("a pending hold"),
  });
  expect(await bo.approve(id)).toMatchObject({ state: "approved" });
  await admin.put(path, { name: "accounts" });
  await admin.delete(path);
  const entries = (await admin.list("audit")).filter(({ target }) => target.type === "group");
  expect(entries.map(({ action }) => action).sort()).toEqual([
    "group_create",
    "group_delete",
    "group_update",
    "group_update",
  ]);
});

test("a reviewer can neither list, search, count, decide nor hear of others' holds", async ({
  workspace,
  admin,
  agent,
}) => {
  const { reviewer, group, refunds } = await financeIn(workspace);
  await workspace.addRule({ ...REFUNDS, label: "contracts", tools: ["sign"], reviewer_groups: ["legal"] });
  await admin.post("firewall/skills", { name: "new", mode: "quarantine" });
  await admin.put(`firewall/policies/${await workspace.policyId()}`, { default_verdict: "pending_approval" });
  const lynx = lynxClient(await workspace.addAgent({ scopes: ["events:write"] }));
  const token = await reviewer.createToken();
  const hints = await listen(reviewer);

  const calls = [
    prodWrite(),
    { tool_name: "sign" },
    { tool_name: "unknown" },
    refund(0, { skill_name: "new" }),
  ];
  const others = await Promise.all(calls.map((call) => agent.hold(call)));
  others.push((await lynx.post(LYNX, lynxRequest({ timeoutMs: 600_000 }))).id);
  await admin.reject(others[0]);
  // The first hint of a topic goes out at once, so one about those holds would come before this one.
  await admin.put("/api/workspace", { name: "Renamed" });
  await until("the hint of the new name", () => hints.includes("config"));
  expect(hints.filter((hint) => hint !== "ping")).toEqual(["config"]);
  const own = await agent.hold(refund(1));
  await until("the hint of their own hold", () => hints.includes("approvals"));

  for (const client of [reviewer, token]) {
    for (const query of [
      "",
      "state=all",
      "waiting_for_me=true",
      "q=refund&state=all",
      `rule_id=${refunds.id}`,
    ])
      expect(ids(await client.list(`firewall/approvals?${query}`)), query).toEqual([own]);
    expect(await client.get("/api/workspace")).toMatchObject({ role: "reviewer", pending_approvals: 1 });
  }
  const unknown = (await reviewer.send("GET", `firewall/approvals/${"0".repeat(24)}`)).body.error;
  for (const id of others) {
    expect(await reviewer.list(`firewall/approvals?state=all&q=${id}`)).toEqual([]);
    for (const body of [
      undefined,
      { decision: "approved" },
      { decision: "rejected" },
      { decision: "approved", edits: { "$.n": 1 } },
    ]) {
      const reply = await token.send(body ? "PATCH" : "GET", `firewall/approvals/${id}`, body);
      expect(reply).toMatchObject({ status: 404, body: { error: { message: unknown.message } } });
    }
  }
  const env = { HOLDPOINT_URL: sharedServer.url, HOLDPOINT_TOKEN: token.headers.authorization.slice(7) };
  expect((await runCli(["approvals", "list", "--state", "all"], env)).stdout.match(/^\S+/gm)).toEqual([own]);

  expect(await admin.get(`firewall/approvals/${own}`)).toMatchObject({
    cannot_approve: "Only the group finance may approve this call.",
  });
  const { data } = await reviewer.post("firewall/approvals/bulk", {
    decision: "approved",
    ids: [own, ...others],
  });
  expect(data.map(({ approval, error }) => approval?.state ?? error.code)).toEqual([
    "approved",
    ...others.map(() => "not_found"),
  ]);
  expect(await admin.get("/api/workspace")).toMatchObject({ pending_approvals: 4 });
  expect(await agent.retry(own, refund(1))).toMatchObject({ verdict: "allow" });

  const replay = (await agent.retry(own, refund(1))).approval_id;
  expect(await reviewer.get(`firewall/approvals/${replay}`)).toMatchObject({ previous_approval_id: own });
  const earlier = await agent.hold(prodWrite({ n: 1 }));
  await admin.approve(earlier);
  await agent.retry(earlier, prodWrite({ n: 1 }));
  await workspace.addRule({ ...REFUNDS, tools: ["db.write"], priority: 1 });
  const again = (await agent.retry(earlier, prodWrite({ n: 1 }))).approval_id;
  const seen = await reviewer.send("GET", `firewall/approvals/${again}`);
  expect(seen.body).toMatchObject({ previous_approval_id: null, may_have_run: true });
  expect(seen.text).not.toContain(earlier);

  await admin.put(group, { members: [] });
  for (const query of ["", "state=all", "waiting_for_me=true"])
    expect(await reviewer.list(`firewall/approvals?${query}`), query).toEqual([]);
  expect(await reviewer.get("/api/workspace")).toMatchObject({ pending_approvals: 0 });
  expect(
    refusal(await reviewer.send("PATCH", `firewall/approvals/${replay}`, { decision: "approved" })),
  ).toBe("404 not_found");
});

test("a fired step lets its group vote, and the claim asks again who may", async ({
  workspace,
  admin,
  agent,
  receiver: _receiver,
}) => {
  const escalation = [{ after_seconds: 600, group: "leads" }];
  const { reviewer, group, refunds } = await financeIn(workspace, { escalation, approvals_required: 2 });
  const lead = await workspace.addMember("reviewer");
  await admin.post("groups", { name: "leads", members: [lead.email] });
  const [id, unfired] = [await agent.hold(refund(1)), await agent.hold(refund(2))];
  expect(refusal(await workspace.callback(id, { decision: "approved" }))).toBe("403 cannot_approve");
  expect(await lead.list("firewall/approvals")).toEqual([]);

  await escalate(id, 600);
  expect(ids(await lead.list("firewall/approvals?waiting_for_me=true"))).toEqual([id]);
  expect(refusal(await lead.send("GET", `firewall/approvals/${unfired}`))).toBe("404 not_found");
  expect(await reviewer.approve(id)).toMatchObject({ state: "pending", votes: [{ as_reviewer: true }] });
  expect(ids(await reviewer.list("firewall/approvals?waiting_for_me=true"))).toEqual([unfired]);
  await admin.put(group, { members: [] });
  expect(await lead.get(`firewall/approvals/${id}`)).toMatchObject({ lapsed_voters: [reviewer.id] });
  await admin.put(group, { members: [reviewer.email] });
  expect(await lead.approve(id)).toMatchObject({ state: "approved" });
  expect(await agent.retry(id, refund(1))).toMatchObject({ verdict: "allow" });

  // With a step alone, the rule makes no demand, and may allow grants.
  await admin.put(`firewall/rules/${refunds.id}`, {
    reviewer_groups: null,
    approvals_required: 1,
    allow_grants: true,
  });
  const call = refund(3, { skill_name: "billing" });
  const plain = await agent.hold(call);
  await escalate(plain, 600);
  const granting = await lead.send("PATCH", `firewall/approvals/${plain}`, {
    decision: "approved",
    grant: { minutes: 5 },
  });
  expect(refusal(granting)).toBe("403 role_required");

  // A step can make a vote enough, but cannot approve: its member is asked again.
  const dev = await workspace.addMember("developer");
  await admin.post("groups", { name: "ops", members: [dev.email] });
  const large = { clauses: [{ path: "$.amount", op: "gt", value: 100 }] };
  const paying = { ...REFUNDS, tools: ["pay"] };
  await workspace.addRule({ ...paying, reviewer_groups: ["ops"], args_match: large });
  await workspace.addRule({ ...paying, escalation: [{ after_seconds: 600, group: "ops" }] });
  const twice = await agent.hold({ tool_name: "pay", arguments: { amount: "lots" } });
  const waitingForDev = () => dev.list("firewall/approvals?waiting_for_me=true&tool_name=pay");
  expect(await dev.approve(twice)).toMatchObject({ state: "pending", voted: true });
  expect(await waitingForDev()).toEqual([]);
  await escalate(twice, 600);
  expect(await waitingForDev()).toMatchObject([{ id: twice, voted: false }]);
  expect(await dev.approve(twice)).toMatchObject({ state: "approved", voted: true });

  const relay = await relayTo(workspace, (response, body) =>
    answerWith(response, body, [toolCall("refund", { n: 4 })]),
  );
  const parked = (await messageFrom(relay.openai(), false).catch((error) => error)).headers.get(
    "x-holdpoint-approval",
  );
  await escalate(parked, 600);
  await lead.approve(parked);
  const released = await messageFrom(relay.openai(), false, { headers: { [RETRY_HEADER]: parked } });
  expect([released.tool_calls.length, relay.requests.length]).toEqual([1, 1]);

  expect(await lead.approve(plain)).toMatchObject({ state: "approved", grantable: false, demands: [] });
  await admin.post("firewall/skills", { name: "billing", mode: "quarantine" });
  await admin.put(`members/${lead.id}`, { role: "developer" });
  const retried = await agent.retry(plain, call);
  expect(retried).toMatchObject({ verdict: "pending_approval", reason_code: "skill_quarantined" });
  expect(retried.approval_id).not.toBe(plain);
});
