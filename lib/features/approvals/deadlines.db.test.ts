import { beforeEach, describe, expect, test } from "vitest";
import { insertWorkspace, openTestDatabase } from "@/e2e/support/open-database";
import { db } from "@/lib/db/client";
import { write, writeIn } from "@/lib/db/write";
import { authenticateKey } from "@/lib/features/access/key-lookup";
import { SYSTEM } from "@/lib/features/audit/record";
import { createKey } from "@/lib/features/keys/keys";
import { POLICY_DEFAULTS } from "@/lib/features/policies/document";
import { revise } from "@/lib/features/policies/revise";
import { callSchema, toCall } from "@/lib/gate/call";
import { judgeCall } from "@/lib/gate/judge";
import { decideByCallback } from "./decide";
import { readApproval } from "./read";
import { eraseOldShownArgs, loadShownArgs, storeEdits } from "./shown-args";

openTestDatabase();

const DAY_MS = 86_400_000;
let workspaceId, agent;

beforeEach(async () => {
  workspaceId = await insertWorkspace();
  const policy = {
    name: "Hold all",
    is_default: true,
    default_verdict: "pending_approval",
    show_args: ["$"],
  };
  await writeIn(workspaceId, (tx) =>
    revise(tx, { actor: SYSTEM, role: "admin" }, null, { fields: { ...POLICY_DEFAULTS, ...policy } }),
  );
  const { key } = await createKey({ workspaceId, actor: SYSTEM }, { name: "bot", scopes: ["gateway"] });
  agent = await authenticateKey(key, "gateway");
});

const judge = (tool_name, approvalIds = [], fields = {}) =>
  judgeCall(toCall(callSchema.parse({ tool_name, ...fields })), {
    agent,
    approvalIds,
    requestId: "req",
    source: "evaluate",
  });
const hold = async (tool = "db.write") => (await judge(tool)).approval.id;
const approve = (id) => decideByCallback(workspaceId, id, { decision: "approved", reason: null });
const stored = (id) => db().approval.findUniqueOrThrow({ where: { id } });

/** Moves a deadline to so many milliseconds before the database's clock. */
const backdate = (id, column, ms) =>
  writeIn(workspaceId, (tx) => {
    const time = new Date(tx.now.getTime() - ms);
    return tx.db.approval.update({ where: { id }, data: { [column]: time, endsAt: time } });
  });

describe("with no sweeper running", () => {
  test("an approval a millisecond after the deadline finds the hold expired", async () => {
    const id = await hold();
    await backdate(id, "expiresAt", 1);
    expect(await stored(id)).toMatchObject({ state: "pending" });

    expect(await approve(id)).toMatchObject({ alreadyResolved: true, approval: { state: "expired" } });
    expect(await judge("db.write", [id])).toMatchObject({ verdict: "pending_approval" });
  });

  test("a read stores the expiry before it tells of it", async () => {
    const id = await hold();
    await backdate(id, "expiresAt", 1000);
    expect(await readApproval(workspaceId, id)).toMatchObject({ state: "expired" });
    expect(await stored(id)).toMatchObject({ state: "expired", endedReason: "timeout" });
  });

  test("a state that this version does not know opens nothing", async () => {
    const id = await hold();
    await approve(id);
    await write(({ db }) => db.approval.update({ where: { id }, data: { state: "escalated" } }));
    expect(await judge("db.write", [id])).toMatchObject({ verdict: "pending_approval" });
  });
});

test("shown arguments are hidden, then erased, a week after their approval ends", async () => {
  const [old, recent] = [await hold("old"), await hold("recent")];
  await backdate(old, "expiresAt", 7 * DAY_MS + 1000);
  await backdate(recent, "expiresAt", 6 * DAY_MS);

  expect([...(await loadShownArgs(workspaceId, [await stored(old), await stored(recent)])).keys()]).toEqual([
    recent,
  ]);
  await eraseOldShownArgs();
  expect(await db().shownArgs.findMany({ where: { workspaceId } })).toMatchObject([{ approvalId: recent }]);
});

test("with a retention of 0 days, edits are erased only after their claim", async () => {
  const call = { arguments: { amount: 731 }, accepts_edits: true };
  const { id } = (await judge("refund", [], call)).approval;
  await approve(id);
  await writeIn(workspaceId, async (tx) => {
    await tx.db.workspace.update({ where: { id: workspaceId }, data: { shownArgsRetentionDays: 0 } });
    await tx.db.approval.update({ where: { id }, data: { editedJson: '["$.amount"]' } });
    await storeEdits(tx, id, [{ path: "$.amount", before: 731, after: 5 }]);
  });

  await eraseOldShownArgs();
  expect((await judge("refund", [id], call)).sanitized).toEqual({ amount: 5 });
  await backdate(id, "claimedAt", 1000);
  await eraseOldShownArgs();
  expect(await db().shownArgs.count({ where: { workspaceId } })).toBe(0);
});

test("a key may have 10,000 pending holds and no more", async () => {
  const first = await hold();
  const { seq, id, matchKey, ...copied } = await stored(first);
  const columns = Object.keys(copied)
    .map((column) => `"${column}"`)
    .join();
  await write(({ db }) =>
    db.$executeRawUnsafe(`
      WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 9998)
      INSERT INTO "Approval" (id, "matchKey", ${columns})
      SELECT 'copy ' || n, 'copy ' || n, ${columns} FROM copies, "Approval" WHERE seq = ${seq}`),
  );
  await write(({ db }) =>
    db.workspace.update({ where: { id: copied.workspaceId }, data: { holdsMade: { increment: 9998 } } }),
  );

  await hold("the last");
  await expect(hold("one more")).rejects.toMatchObject({ status: 429, code: "too_many_pending" });
  expect(await hold()).toBe(first);
});
