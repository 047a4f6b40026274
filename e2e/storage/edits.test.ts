import { createHash } from "node:crypto";
import { expect } from "vitest";
import { RETRY_HEADER } from "../support/agent";
import { test, times } from "../support/fixtures";

const HOLD = "pending_approval";
const over = (value, path = "$.amount") => ({ clauses: [{ path, op: "gt", value }] });
const REFUNDS = {
  label: "refunds",
  tools: ["refund"],
  verdict: HOLD,
  show_args: ["$"],
  editable_args: ["$.amount", "$.note", "$.to"],
};
const refund = (args = {}, fields = {}) => ({
  tool_name: "refund",
  arguments: { amount: 731, customer: "ann", ...args },
  accepts_edits: true,
  ...fields,
});
const hashOf = (canonical) => createHash("sha256").update(canonical).digest("hex");
const edit = (member, id, edits, more = {}) =>
  member.send("PATCH", `firewall/approvals/${id}`, { decision: "approved", edits, ...more });
const refusal = ({ status, body }) => `${status} ${body.error?.code}`;

async function setUp(workspace, ...rules) {
  const apply = (rules, policy = {}) =>
    workspace.admin.post("firewall/policies/apply", {
      policy: { name: "P", is_default: true, rules, ...policy },
    });
  await apply(rules);
  return { apply, agent: await workspace.addAgent() };
}

test("an edited call runs once, and no log or message has its values", async ({
  workspace,
  admin,
  receiver,
}) => {
  const { agent } = await setUp(workspace, REFUNDS);
  await workspace.configure({ approval_webhook_events: ["firewall.approval.approved"] });
  const call = refund({ note: "first-words" });
  const id = await agent.hold(call);
  expect(await admin.get(`firewall/approvals/${id}`)).toMatchObject({
    editable_args: ["$.amount", "$.note"],
    edits: null,
  });

  const edits = { "$['amount']": 50.25, "$.note": "other-words" };
  const decided = await edit(admin, id, edits, { reason: "Only the shipping" });
  const editedHash = hashOf('{"amount":50.25,"customer":"ann","note":"other-words"}');
  expect(decided.body).toMatchObject({
    state: "approved",
    edits_applied: true,
    editable_args: [],
    edited_args_hash: editedHash,
    edits: [
      { path: "$.amount", before: 731, after: 50.25 },
      { path: "$.note", before: "first-words", after: "other-words" },
    ],
  });
  expect((await edit(admin, id, edits)).body).toMatchObject({ already_resolved: true, edits_applied: true });
  expect((await edit(admin, id, { "$.amount": 1 })).body).toMatchObject({ edits_applied: false });

  const asEdited = refund({ amount: 50.25, note: "other-words" });
  expect((await agent.retry(id, asEdited)).approval_id).not.toBe(id);
  const replies = await times(12, (n) => agent.retry(id, { ...call, accepts_edits: n % 3 > 0 }));
  expect(replies.filter(({ verdict }) => verdict !== HOLD && verdict !== "deny")).toMatchObject([
    {
      verdict: "sanitize",
      reason_code: "approved_with_edits",
      arguments: asEdited.arguments,
      reason:
        'A reviewer changed $.amount from 731 to 50.25, and $.note from "first-words" to "other-words", and approved only the changed call. Their reason: Only the shipping',
    },
  ]);

  const [audit, events] = [await admin.list("audit"), await admin.list("firewall/events")];
  const both = {
    args_hash: decided.body.args_hash,
    edited_args_hash: editedHash,
    edited_paths: ["$.amount", "$.note"],
  };
  expect(audit.filter(({ action }) => /approval_(approve|claim)/.test(action))).toMatchObject([
    { details: both },
    { details: both },
  ]);
  expect(events.filter(({ verdict }) => verdict === "sanitize")).toMatchObject([
    { args_hash: both.args_hash, reason: expect.stringMatching(`\\$.amount, \\$.note.*${editedHash}`) },
  ]);
  const message = await receiver.messageFor(id, "firewall.approval.approved");
  expect(message.body.data.edited_paths).toEqual(both.edited_paths);
  const stranger = await (await workspace.addAgent({ name: "other" })).poll(id);
  expect(JSON.stringify([audit, events, message, stranger])).not.toMatch(/-words|:50\.25\b| 50\.25/);
});

test("the original never runs on it, whatever becomes of the policy", async ({ workspace, admin }) => {
  const { agent, apply } = await setUp(workspace, REFUNDS);
  await workspace.configure({ shown_args_retention_days: 0 });
  const changes = [
    () => apply([{ tools: ["refund"], verdict: "allow" }]),
    () => apply([REFUNDS], { shadow_mode: true }),
    () => apply([REFUNDS], { enabled: false }),
  ];
  for (const [n, change] of changes.entries()) {
    await apply([REFUNDS]);
    const call = refund({ n });
    const unwilling = { ...call, accepts_edits: undefined };
    const id = await agent.hold(call);
    expect(await agent.hold(unwilling)).toBe(id);
    await edit(admin, id, { "$.amount": 5 });
    expect(await agent.hold(unwilling)).toBe(id);
    const refused = { verdict: "deny", reason_code: "approval_edited" };
    expect(await agent.retry(id, unwilling)).toMatchObject(refused);

    await change();
    expect(await agent.retry(id, unwilling)).toMatchObject(refused);
    expect(await agent.retry(id, call)).toMatchObject({ verdict: "sanitize", arguments: { amount: 5, n } });
    expect(await agent.retry(id, call)).toMatchObject({ ...refused, previous_approval_id: id });
    expect(await admin.get(`firewall/approvals/${id}`)).toMatchObject({
      denied_retry: null,
      outcome: null,
      edits: null,
      edited_paths: ["$.amount"],
    });
  }
});

test("bad edits change nothing, and numbers keep their digits", async ({ workspace, admin }) => {
  const { agent } = await setUp(workspace, { ...REFUNDS, allow_grants: true });
  const call = refund({ note: `key sk-ant-api03-${"aB3".repeat(20)}`, to: ["a@example.com"] });
  const id = await agent.hold(call);
  expect((await admin.get(`firewall/approvals/${id}`)).editable_args).toEqual(["$.amount", "$.to"]);
  const cut = await agent.hold(refund({ note: "word ".repeat(5000) }));
  expect((await admin.get(`firewall/approvals/${cut}`)).editable_args).toEqual(["$.amount"]);
  for (const [on, edits, message] of [
    [id, { "$.amount": "50" }, "must stay a number"],
    [id, { "$.amount": null }, "must stay a number"],
    [id, { "$.to": [7] }, "must keep [0] as text"],
    [id, { "$.to": ["x".repeat(17_000)] }, "at most 16384 bytes"],
    [id, { "$.customer": "bo" }, "not a path that this hold lets you change"],
    [id, { amount: 5 }, "use $.amount or"],
    [id, { "$.amount": 5, "$['amount']": 6 }, "is given twice"],
    [id, { "$.note": "x" }, "is masked"],
    [cut, { "$.note": "x" }, "is cut short"],
    [cut, { "$.to": [] }, "cannot be changed"],
  ] as const) {
    const reply = await edit(admin, on, edits);
    expect([refusal(reply), reply.body.error.message]).toEqual([
      "400 invalid_edit",
      expect.stringContaining(message),
    ]);
  }
  const edits = { "$.amount": 5 };
  await edit(admin, cut, edits);
  const large = refund({ note: "word ".repeat(5000) });
  expect((await agent.retry(cut, large)).arguments).toEqual({ ...large.arguments, amount: 5 });
  await workspace.notify({ url: "" });
  const elsewhere = [
    await edit(admin, id, { "$.amount": undefined }),
    await edit(admin, id, JSON.parse('{"__proto__":5}')),
    await edit(admin, id, edits, { decision: "rejected" }),
    await edit(admin, id, edits, { grant: { minutes: 5 } }),
    await admin.send("POST", "firewall/approvals/bulk", { ids: [id], decision: "approved", edits }),
    await workspace.callback(id, { decision: "approved", edits }),
  ];
  expect(elsewhere.map(refusal)).toEqual(Array(6).fill("400 invalid_request"));
  const unwilling = await agent.hold(refund({}, { accepts_edits: false }));
  expect((await admin.get(`firewall/approvals/${unwilling}`)).editable_args).toEqual([]);
  expect(refusal(await edit(admin, unwilling, edits))).toBe("409 edits_not_offered");

  expect((await edit(admin, id, { "$.amount": 731 })).body).toMatchObject({
    edits: null,
    edits_applied: false,
  });
  expect(await agent.retry(id, { ...call, accepts_edits: false })).toMatchObject({ verdict: "allow" });

  const exact =
    '{"tool_name":"refund","accepts_edits":true,"arguments":{"amount":9007199254740993,"id":1e400}}';
  const big = await agent.hold(exact);
  const body = '{"decision":"approved","edits":{"$.amount":9007199254740995}}';
  expect((await admin.send("PATCH", `firewall/approvals/${big}`, body)).text).toContain(
    '"before":9007199254740993,"after":9007199254740995',
  );
  expect((await agent.send("POST", "evaluate", exact, { [RETRY_HEADER]: big })).text).toContain(
    '"arguments":{"amount":9007199254740995,"id":1e+400}',
  );
});

test("the edited call is judged: at once if the card tells, or else at the claim", async ({
  workspace,
  admin,
}) => {
  const inEuros = { clauses: [...over(800).clauses, { path: "$.currency", op: "eq", value: "EUR" }] };
  const { agent } = await setUp(
    workspace,
    { label: "ceiling", tools: ["refund"], verdict: "deny", args_match: over(5000) },
    { label: "large", tools: ["refund"], verdict: HOLD, approvals_required: 2, args_match: over(2000) },
    { label: "large in euros", tools: ["refund"], verdict: HOLD, approvals_required: 2, args_match: inEuros },
    {
      label: "negative",
      tools: ["refund"],
      verdict: "deny",
      args_match: {
        clauses: [
          { path: "$.amount", op: "lt", value: 0 },
          { path: "$.currency", op: "eq", value: "EUR" },
        ],
      },
    },
    { ...REFUNDS, args_match: over(100), show_args: ["$.amount"], editable_args: ["$.amount"] },
    { tools: ["refund"], verdict: "sanitize", sanitize: { presets: ["email"] } },
  );
  let sent = 0;
  const tryEdit = async (amount, currency) => {
    const call = refund({ currency, cc: "ann@example.com" }, { call_id: `call-${sent++}` });
    const id = await agent.hold(call);
    const reply = await edit(admin, id, { "$.amount": amount });
    if (reply.status !== 200) return `${refusal(reply)} ${/rule "(.*?)"/.exec(reply.body.error.message)[1]}`;
    expect(reply.body.edited_args_hash).toBeNull();
    const { verdict, reason_code, rule_label, arguments: args } = await agent.retry(id, call);
    return verdict === "deny" ? `${reason_code} ${rule_label}` : args.cc;
  };
  expect(await tryEdit(6000, "USD")).toBe("409 edits_refused ceiling");
  expect(await tryEdit(3000, "USD")).toBe("409 edits_refused large");
  expect(await tryEdit(900, "USD")).toBe("ann@example.com");
  expect(await tryEdit(900, "EUR")).toBe("edits_lack_votes large in euros");
  expect(await tryEdit(-1, "EUR")).toBe("rule_matched negative");
  expect(await tryEdit(50, "EUR")).toBe("[redacted:email]");
});

test("an approval tells of a denied retry, with edits or without, until it is claimed", async ({
  workspace,
  admin,
}) => {
  const { agent, apply } = await setUp(workspace, REFUNDS);
  const calls = [refund({ n: 0 }), refund({ n: 1 })];
  const ids = await times(2, (n) => agent.hold(calls[n]));
  await edit(admin, ids[0], { "$.amount": 5 });
  await admin.approve(ids[1]);
  await apply([{ label: "freeze", tools: ["refund"], verdict: "deny" }]);
  await times(2, (n) => agent.retry(ids[n], calls[n]));
  const denied_retry = { reason_code: "rule_matched", reason: expect.stringContaining("freeze") };
  for (const id of ids)
    expect(await admin.get(`firewall/approvals/${id}`)).toMatchObject({ denied_retry, outcome: null });

  await apply([REFUNDS]);
  await times(2, (n) => agent.retry(ids[n], calls[n]));
  for (const id of ids)
    expect(await agent.poll(id)).toMatchObject({ claimable: false, denied_retry: null, outcome: null });
});

test("limits and earlier calls count the edited call", async ({ workspace, admin }) => {
  const limit = { sum: "$.amount", per: ["$.customer"], window_seconds: 3600, above: 500 };
  const { agent } = await setUp(
    workspace,
    REFUNDS,
    { label: "500", tools: ["refund"], verdict: "deny", limit },
    { tools: ["mail"], verdict: "deny", after: [{ tools: ["refund"], args_match: over(400) }] },
  );
  const calls = [0, 1, 2].map((n) => refund({ n }));
  const ids = await times(3, (n) => agent.hold(calls[n]));
  expect(refusal(await edit(admin, ids[0], { "$.amount": 501 }))).toBe("409 edits_refused");
  await times(3, (n) => edit(admin, ids[n], { "$.amount": 250 }));
  const replies = await times(3, (n) => agent.retry(ids[n], calls[n]));
  expect(replies.map(({ verdict }) => verdict).sort()).toEqual(["deny", "sanitize", "sanitize"]);
  expect(await agent.evaluate({ tool_name: "mail" })).toMatchObject({ verdict: "audit" });
});

test("of racing decisions one wins, and the claim runs just what it approved", async ({
  workspace,
  admin,
}) => {
  const { agent } = await setUp(workspace, REFUNDS);
  await times(4, async (n) => {
    const call = refund({ n });
    const id = await agent.hold(call);
    const amounts = [1, 2, 731, 3].toSpliced(n, 0, 4);
    const replies = await times(5, (at) => edit(admin, id, { "$.amount": amounts[at] }));
    const winners = amounts.filter((_, at) => !replies[at].body.already_resolved);
    expect(winners).toHaveLength(1);
    expect(amounts.filter((_, at) => replies[at].body.edits_applied)).toEqual(
      winners.filter((won) => won !== 731),
    );
    expect(((await agent.retry(id, call)).arguments ?? call.arguments).amount).toBe(winners[0]);
  });
});

test("only what every hold allows may change, and only by a reviewer who decides alone", async ({
  workspace,
  admin,
}) => {
  const colleague = await workspace.addMember("developer");
  const inDoubt = {
    ...REFUNDS,
    args_match: over(1, "$.customer"),
    editable_args: ["$.amount", "$.customer"],
  };
  const { agent, apply } = await setUp(workspace, inDoubt, REFUNDS);
  const offered = async (id) => (await admin.get(`firewall/approvals/${id}`)).editable_args;
  expect(await offered(await agent.hold(refund({ note: "x" })))).toEqual(["$.amount"]);
  await admin.post("firewall/skills", { name: "web", mode: "quarantine" });
  expect(await offered(await agent.hold(refund({}, { skill_name: "web" })))).toEqual([]);

  await apply([
    { ...inDoubt, reviewers: [colleague.email] },
    { ...REFUNDS, reviewers: [workspace.email] },
  ]);
  const id = await agent.hold(refund());
  expect(await offered(id)).toEqual([]);
  expect(refusal(await edit(admin, id, { "$.amount": 5 }))).toBe("409 edits_not_offered");
  await colleague.approve(id);
  expect(refusal(await edit(admin, id, { "$.amount": 5 }))).toBe("409 edits_not_offered");
});

test("a reviewer cannot edit a call into one that is not theirs to approve", async ({ workspace }) => {
  const reviewer = await workspace.addMember("reviewer");
  const large = { tools: ["refund"], verdict: HOLD, args_match: over(1000) };
  const { agent } = await setUp(workspace, large, { ...REFUNDS, reviewers: [reviewer.email] });
  const [theirs, others] = [await agent.hold(refund()), await agent.hold(refund({ amount: 2000 }))];
  expect(refusal(await edit(reviewer, others, { "$.amount": 5 }))).toBe("404 not_found");
  expect(refusal(await edit(reviewer, theirs, { "$.amount": 2000 }))).toBe("409 edits_refused");
  await edit(reviewer, theirs, { "$.amount": 5 });
  expect((await agent.retry(theirs, refund())).arguments.amount).toBe(5);
});

test("the console's test call can be edited", async ({ workspace, admin, rule: _rule }) => {
  await admin.put(`firewall/policies/${await workspace.policyId()}`, { show_args: ["$"] });
  const { approval_id } = await admin.post("firewall/test-call");
  await edit(admin, approval_id, { "$.sql": "SELECT 1" });
  expect((await admin.post("firewall/test-call", { approval_id })).arguments.sql).toBe("SELECT 1");
});
