import { expect, onTestFinished, test, vi } from "vitest";
import { insertWorkspace, openTestDatabase } from "@/e2e/support/open-database";
import { db } from "@/lib/db/client";
import { writeIn } from "@/lib/db/write";
import { Budget } from "@/lib/engine/budget";
import { decideByCallback } from "@/lib/features/approvals/decide";
import { policiesOf } from "@/lib/features/policies/in-force";
import { callSchema, toCall } from "./call";
import { judgeCall } from "./judge";

openTestDatabase();

const LARGE = { args_match: { clauses: [{ path: "$..amount", op: "gt", value: 100 }] } };
const CAP = { verdict: "cap_cost", cap_cost_cents: 10, ...LARGE };
const HOLD = { verdict: "pending_approval", show_args: ["$"], ...LARGE };

/** A gate whose first look at the configuration is from before `change`. */
async function gateAfter(change: (tx, ruleId: number) => Promise<unknown>) {
  const workspaceId = await insertWorkspace();
  const { key, ruleId } = await writeIn(workspaceId, async (tx) => {
    tx.notify("config");
    const stamps = { createdAt: tx.now, updatedAt: tx.now, version: 1 };
    const policy = await tx.db.policy.create({
      data: {
        workspaceId,
        name: "P",
        enabled: true,
        isDefault: true,
        defaultVerdict: "audit",
        shadowMode: false,
        showArgsJson: "[]",
        ...stamps,
      },
    });
    const add = (rule: object) =>
      tx.db.rule.create({
        data: { workspaceId, policyId: policy.id, definitionJson: JSON.stringify(rule), ...stamps },
      });
    await add(CAP);
    const { id } = await add({ verdict: "allow", ...LARGE });
    const data = {
      workspaceId,
      name: "bot",
      hash: `hash-${workspaceId}`,
      prefix: "p",
      scopes: "gateway",
      createdAt: tx.now,
    };
    return { key: await tx.db.key.create({ data }), ruleId: id };
  });
  const before = await policiesOf.recent(workspaceId);
  await writeIn(workspaceId, async (tx) => {
    tx.notify("config");
    await change(tx, ruleId);
  });
  vi.spyOn(policiesOf, "recent").mockResolvedValueOnce(before);
  onTestFinished(() => void vi.restoreAllMocks());

  // `current` is asked as soon as the lock is held.
  const { current } = policiesOf;
  const locks = vi.spyOn(policiesOf, "current").mockImplementation(current);
  const spends = vi.spyOn(Budget.prototype, "spend");
  const judge = (fields: object = {}, request: object = {}) =>
    judgeCall(toCall(callSchema.parse({ tool_name: "pay", arguments: { amount: 500 }, ...fields })), {
      agent: { key, presentedHash: key.hash, scope: "gateway" },
      approvalIds: [],
      requestId: "r",
      source: "evaluate",
      ...request,
    });
  return { judge, locks: locks.mock, spends: spends.mock, current, workspaceId };
}

const toHold = (tx, id: number) =>
  tx.db.rule.update({ where: { id }, data: { definitionJson: JSON.stringify(HOLD) } });

test.each([
  ["a hold with shown arguments", {}, "pending_approval"],
  ["a call past its cap", { cost_cents: 11 }, "deny"],
])(
  "after a change of policy, %s is judged again before the lock is taken again",
  async (_, fields, verdict) => {
    const { judge, locks, spends } = await gateAfter(toHold);
    expect(await judge(fields)).toMatchObject({ verdict });
    const [first, second] = locks.invocationCallOrder;
    expect(locks.calls).toHaveLength(2);
    expect(spends.invocationCallOrder.at(-1)).toBeGreaterThan(first);
    expect(spends.invocationCallOrder.at(-1)).toBeLessThan(second);
  },
);

test("a change to another part of the workspace does not have a call judged again", async () => {
  const { judge, locks, spends } = await gateAfter(async () => {});
  expect(await judge()).toMatchObject({ verdict: "allow" });
  expect(locks.calls).toHaveLength(1);
  expect(spends.invocationCallOrder.at(-1)).toBeLessThan(locks.invocationCallOrder[0]);
});

test("a retry whose caller leaves while it is queued claims nothing", async () => {
  const { judge, workspaceId } = await gateAfter(toHold);
  const { id } = (await judge()).approval;
  await decideByCallback(workspaceId, id, { decision: "approved", reason: null });

  const caller = new AbortController();
  const retry = judge({}, { approvalIds: [id], caller });
  caller.abort();

  await expect(retry).rejects.toMatchObject({ code: "caller_left" });
  expect(await judge({}, { approvalIds: [id] })).toMatchObject({ reasonCode: "approved" });
});

test("a skill that was blocked meanwhile is blocked", async () => {
  const { judge } = await gateAfter((tx) =>
    tx.db.skill.create({
      data: { workspaceId: tx.workspace.id, name: "pdf", mode: "block", showArgsJson: "[]" },
    }),
  );
  expect(await judge({ skill_name: "pdf" })).toMatchObject({ reasonCode: "skill_blocked" });
});

test("a call whose policy never stops changing gets 503, and leaves no event", async () => {
  const { judge, current, workspaceId } = await gateAfter(toHold);
  let changes = 0;
  vi.mocked(policiesOf.current).mockImplementation(async (tx) => {
    const set = await current(tx);
    const fingerprint = String(changes++);
    return { ...set, fallback: { ...set.fallback, fingerprint: () => fingerprint } };
  });
  await expect(judge()).rejects.toMatchObject({ status: 503, code: "policy_changing" });
  expect(await db().event.count({ where: { workspaceId } })).toBe(0);
});
