import { expect, test } from "vitest";
import { directGate } from "@/e2e/support/direct-gate";
import { insertWorkspace, openTestDatabase } from "@/e2e/support/open-database";
import { addSeconds, dayOf } from "@/lib/base/wire/time";
import { db } from "@/lib/db/client";
import { write } from "@/lib/db/write";
import { dropIdleSpend } from "./drop-idle";
import { applyRetention } from "./retention";

openTestDatabase();

const daysAgo = (days: number) => addSeconds(new Date(), -86_400 * days);
const many = <T>(row: (n: number) => T) => Array.from({ length: 1200 }, (_, n) => row(n));

test("totals and tools go after 90 idle days, even where events are kept for ever", async () => {
  const workspaceId = await insertWorkspace();
  const total = (scope: string, days: number) => ({
    keyId: 0,
    scope,
    cents: 1,
    usedDay: dayOf(daysAgo(days)),
  });
  const tool = (toolName: string, days: number) => ({
    workspaceId,
    toolName,
    calls: 1,
    lastSeenAt: daysAgo(days),
  });
  await write(async ({ db }) => {
    await db.workspace.update({ where: { id: workspaceId }, data: { eventRetentionDays: 0 } });
    await db.spend.createMany({ data: [...many((n) => total(`run:${n}`, 91)), total("run:kept", 89)] });
    await db.seenTool.createMany({ data: [...many((n) => tool(`old${n}`, 91)), tool("kept", 89)] });
  });

  await applyRetention();

  expect(await db().spend.findMany()).toMatchObject([{ scope: "run:kept" }]);
  expect(await db().seenTool.findMany()).toMatchObject([{ toolName: "kept" }]);
});

test("a run that keeps asking at its cap is not idle, and one that was idle starts afresh", async () => {
  const { keyId, judge } = await directGate([
    { label: "cap", priority: 1, verdict: "cap_cost", cap_cost_cents: 10 },
    { label: "pass", priority: 2, verdict: "allow" },
  ]);
  const spend = async (agent_run_id: string) =>
    (await judge({ tool_name: "search", agent_run_id, cost_cents: 10 })).verdict;
  expect([await spend("asking"), await spend("idle")]).toEqual(["allow", "allow"]);
  await write(({ db }) => db.spend.updateMany({ where: { keyId }, data: { usedDay: dayOf(daysAgo(91)) } }));

  expect(await spend("asking")).toBe("deny");
  await dropIdleSpend(new Date());

  expect([await spend("asking"), await spend("idle")]).toEqual(["deny", "allow"]);
});
