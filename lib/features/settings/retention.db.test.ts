import { expect, test } from "vitest";
import { insertEvents, insertWorkspace, openTestDatabase } from "@/e2e/support/open-database";
import { db } from "@/lib/db/client";
import { write, writeIn } from "@/lib/db/write";
import { audit, SYSTEM } from "@/lib/features/audit/record";
import { chartEvents } from "@/lib/features/events/chart";
import { applyRetention } from "./retention";

openTestDatabase();

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);

test("events and finished deliveries go after 30 days, unless the workspace keeps them; audit entries stay", async () => {
  const [usual, keeper] = [await insertWorkspace(), await insertWorkspace()];
  await write(({ db }) => db.workspace.update({ where: { id: keeper }, data: { eventRetentionDays: 0 } }));
  await insertEvents(usual, 4500, daysAgo(31));
  await insertEvents(keeper, 3, daysAgo(400));
  await insertEvents(usual, 2, daysAgo(29));
  await writeIn(usual, (tx) => {
    audit({ ...tx, now: daysAgo(400) }, SYSTEM, "workspace_update", {
      type: "workspace",
      id: usual,
      name: "Acme",
    });
    const message = { workspaceId: usual, event: "firewall.webhook.test", body: "{}", status: "delivered" };
    tx.insert("outboxMessage", { ...message, messageId: "old", createdAt: daysAgo(31) });
    tx.insert("outboxMessage", { ...message, messageId: "recent", createdAt: daysAgo(29) });
    tx.insert("outboxMessage", {
      ...message,
      messageId: "resent",
      createdAt: daysAgo(31),
      nextAttemptAt: tx.now,
    });
  });

  await applyRetention();

  expect(await db().event.count({ where: { workspaceId: usual } })).toBe(2);
  expect(await db().event.count({ where: { workspaceId: keeper } })).toBe(3);
  expect((await chartEvents(usual, { since: new Date(0) })).hours).toMatchObject([{ calls: { audit: 2 } }]);
  const messages = await db().outboxMessage.findMany({ orderBy: { id: "asc" } });
  expect(messages.map(({ messageId }) => messageId)).toEqual(["recent", "resent"]);
  expect(await db().auditEntry.count()).toBe(1);
});
