import { expect, onTestFinished, test } from "vitest";
import { directGate, multiplyApproval } from "@/e2e/support/direct-gate";
import { openTestDatabase } from "@/e2e/support/open-database";
import { onChange } from "@/lib/db/changes";
import { db } from "@/lib/db/client";
import { writeIn } from "@/lib/db/write";
import { COMMAND_LINE } from "@/lib/features/audit/record";
import { revokeKey } from "@/lib/features/keys/keys";
import { decideByCallback } from "./decide";
import { finishRevocations } from "./revoked-keys";

openTestDatabase();

const approve = (workspaceId, id) =>
  decideByCallback(workspaceId, id, { decision: "approved", reason: null });
const countEnded = (workspaceId) =>
  db().approval.count({ where: { workspaceId, endedReason: "key_revoked" } });
const withdrawers = async (workspaceId) =>
  (await db().auditEntry.findMany({ where: { workspaceId, action: "firewall_approval_withdraw" } })).map(
    ({ actorJson }) => JSON.parse(actorJson).type,
  );

test("others are served while a revoked key's holds are withdrawn, and none of those can be approved or claimed", async () => {
  const { workspaceId, keyId, hold, judge, addAgent } = await directGate();
  const neighbour = await addAgent();
  await multiplyApproval(await hold({ tool_name: "first" }), 1100);
  const [pending, approved] = [await hold({ tool_name: "last" }), await hold({ tool_name: "approved" })];
  await approve(workspaceId, approved);
  await multiplyApproval(approved, 120);
  const isRevoked = new Promise((resolve) => onTestFinished(onChange("topic:config", resolve)));

  const revocation = revokeKey({ workspaceId, actor: COMMAND_LINE }, String(keyId));
  await isRevoked;
  const [decision, claim, other] = await Promise.all([
    approve(workspaceId, pending),
    judge({ tool_name: "approved" }, [approved]).catch((error) => error),
    neighbour.hold({ tool_name: "other" }),
  ]);
  expect(await countEnded(workspaceId)).toBeLessThan(1223);
  await revocation;

  expect(decision).toMatchObject({ alreadyResolved: true, approval: { endedReason: "key_revoked" } });
  expect(claim).toMatchObject({ status: 401 });
  expect(await withdrawers(workspaceId)).toEqual(Array(1223).fill("cli"));
  expect(await db().approval.findMany({ where: { workspaceId, endedReason: null } })).toMatchObject([
    { id: other },
  ]);
});

test("a revocation that was cut short stops approvals, and is finished in the revoker's name", async () => {
  const { workspaceId, keyId, hold } = await directGate();
  const [first] = [await hold({ tool_name: "first" }), await hold({ tool_name: "second" })];
  await writeIn(workspaceId, (tx) => {
    tx.notify("config");
    const data = { revokedAt: tx.now, revokerJson: JSON.stringify(COMMAND_LINE) };
    return tx.db.key.update({ where: { id: keyId }, data });
  });

  expect((await approve(workspaceId, first)).approval).toMatchObject({ state: "expired", votes: [] });
  expect(await countEnded(workspaceId)).toBe(1);
  await finishRevocations();

  expect(await withdrawers(workspaceId)).toEqual(["cli", "cli"]);
  expect(await db().key.count({ where: { revokerJson: { not: null } } })).toBe(0);
});
