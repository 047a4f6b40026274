import { expect, test } from "vitest";
import { insertHolds, insertWorkspace, openTestDatabase } from "@/e2e/support/open-database";
import { db } from "@/lib/db/client";
import { writeIn } from "@/lib/db/write";
import { expireOverdue } from "./expire";
import { readApproval } from "./read";

openTestDatabase();

test("10,000 holds that lapse together expire once each, and other writes get their turn", async () => {
  const workspaceId = await insertWorkspace();
  const ids = await insertHolds(workspaceId, 10_000, new Date(Date.now() - 3_600_000));
  const expired = { workspaceId, action: "firewall_approval_expire" };

  let isSweeping = true;
  const sweep = expireOverdue().finally(() => (isSweeping = false));
  const asked = Promise.all(ids.slice(-200).map((id) => readApproval(workspaceId, id)));
  const heads = [];
  while (isSweeping) heads.push(await writeIn(workspaceId, (tx) => tx.workspace.auditSeq));
  await sweep;

  expect(new Set((await asked).map(({ state }) => state))).toEqual(new Set(["expired"]));
  expect(await db().approval.count({ where: { workspaceId, state: "expired" } })).toBe(10_000);
  expect(await db().auditEntry.count({ where: expired })).toBe(10_000);
  expect(Math.max(...heads.slice(1).map((head, n) => head - heads[n]))).toBeLessThanOrEqual(500);
});
