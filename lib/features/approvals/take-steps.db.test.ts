import { expect, onTestFinished, test, vi } from "vitest";
import { directGate, multiplyApproval } from "@/e2e/support/direct-gate";
import { openTestDatabase, stopClock } from "@/e2e/support/open-database";
import { database, db } from "@/lib/db/client";
import { write, writeIn } from "@/lib/db/write";
import { saveChannel } from "@/lib/features/outbox/channel";
import { SYSTEM } from "@/lib/features/audit/record";
import { expire } from "./expire";
import { stepsView } from "./steps";
import { takeDueSteps } from "./take-steps";

openTestDatabase();

const RULE = {
  verdict: "pending_approval",
  timeout_seconds: 400,
  approvals_required: 2,
  escalation: [
    { after_seconds: 100, group: "leads" },
    { after_seconds: 100, group: "on call" },
    { after_seconds: 350, group: "directors" },
    { after_seconds: 400, group: "too late" },
  ],
};

async function gateWithClock(rule: object = RULE) {
  // Each test has the loop to itself.
  await write(({ db }) => db.approval.deleteMany());
  const clock = stopClock();
  const gate = await directGate([rule]);
  const id = await gate.hold({ tool_name: "db.write" });
  const row = () => db().approval.findUniqueOrThrow({ where: { id } });
  return {
    ...gate,
    id,
    row,
    after: (seconds: number, limit = 50) => takeDueSteps(limit, clock.advance(seconds * 1000)),
    taken: async () =>
      stepsView(await row()).flatMap((step) => (step.taken_at ? (step.group ?? step.kind) : [])),
    audited: async () =>
      (
        await db().auditEntry.findMany({
          where: { workspaceId: gate.workspaceId, action: "firewall_approval_escalate" },
          orderBy: { seq: "asc" },
        })
      ).map(({ detailsJson }) => JSON.parse(detailsJson).group),
  };
}

test("each step is taken at its time and once, and none approves or lowers the quorum", async () => {
  const { workspaceId, row, after, taken, audited } = await gateWithClock();
  const { demandsJson } = await row();
  expect(stepsView(await row()).map(({ group }) => group)).toEqual(["leads", "on call", null, "directors"]);

  expect(await after(99.999)).toBe(0);
  expect((await Promise.all([after(0.001), after(0), after(0)])).sort()).toEqual([0, 0, 1]);
  expect(await taken()).toEqual(["leads", "on call"]);
  expect(await row()).toMatchObject({ escalatedSeconds: 100 });

  await writeIn(workspaceId, (tx) => saveChannel(tx, "slack", { active: true }));
  expect([await after(199), await after(1), await after(50), await after(49)]).toEqual([0, 1, 1, 0]);
  expect(stepsView(await row()).map(({ queued }) => queued)).toEqual([false, false, true, true]);
  expect(await audited()).toEqual(["leads", "on call", "directors"]);
  expect(await db().outboxMessage.findMany({ where: { workspaceId }, orderBy: { id: "asc" } })).toMatchObject(
    [
      { event: "firewall.approval.reminder" },
      { event: "firewall.approval.escalated", groupName: "directors" },
    ],
  );
  expect(await row()).toMatchObject({
    state: "pending",
    demandsJson,
    escalatedSeconds: 350,
    nextStepAt: null,
  });
});

test("after downtime, steps are taken in order and in chunks, and another workspace does not wait", async () => {
  const { id, after, taken, audited } = await gateWithClock();
  await multiplyApproval(id, 24);
  await (await directGate([{ ...RULE, escalation: [] }])).hold({ tool_name: "db.write" });

  expect([await after(399, 10), await after(0, 10), await after(0, 10), await after(0)]).toEqual([
    11, 10, 5, 0,
  ]);
  expect(await taken()).toEqual(["leads", "on call", "reminder", "directors"]);
  expect(await audited()).toEqual(Array(25).fill(["leads", "on call", "directors"]).flat());
});

test("a step whose transaction fails leaves nothing behind, and is taken the next time", async () => {
  const { workspaceId, after, taken, audited } = await gateWithClock();
  await writeIn(workspaceId, (tx) => saveChannel(tx, "slack", { active: true }));
  const traces = async () => [
    await taken(),
    await audited(),
    await db().outboxMessage.count({ where: { workspaceId } }),
  ];
  // It is the last thing before the commit.
  const broadcast = vi.spyOn(database(), "broadcast").mockRejectedValueOnce(new Error("lost"));
  onTestFinished(() => broadcast.mockRestore());

  await expect(after(100)).rejects.toThrow("lost");
  expect(await traces()).toEqual([[], [], 0]);
  await after(0);
  expect(await traces()).toEqual([["leads", "on call"], ["leads", "on call"], 2]);
});

test.each(["overdue", "withdrawn"])("a hold that is %s takes no step", async (ending) => {
  const { workspaceId, id, row, after, taken } = await gateWithClock();
  if (ending === "withdrawn") await writeIn(workspaceId, (tx) => expire(tx, { id }, "withdrawn", SYSTEM));
  expect(await after(ending === "overdue" ? 400 : 399)).toBe(0);
  expect(await taken()).toEqual([]);
  expect(await row()).toMatchObject({ escalatedSeconds: 0 });
});

test("a hold as the migration leaves it is reminded on time, though it has only a second", async () => {
  const { id, row, after, taken } = await gateWithClock({ verdict: "pending_approval", timeout_seconds: 1 });
  const { createdAt } = await row();
  await write(({ db }) => db.approval.update({ where: { id }, data: { nextStepAt: createdAt } }));
  await after(0.7);
  expect(await taken()).toEqual([]);
  await after(0.05);
  expect(await taken()).toEqual(["reminder"]);
});
