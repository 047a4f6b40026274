import { expect, test } from "vitest";
import { insertWorkspace, openTestDatabase } from "@/e2e/support/open-database";
import { db } from "@/lib/db/client";
import { writeIn } from "@/lib/db/write";
import { chartEvents } from "./chart";
import { hourOf } from "./hours";
import { tally, TALLY_CHUNK } from "./tally";

openTestDatabase();

test("a backlog of several chunks is counted once, by hour and by workspace", async () => {
  const [busy, quiet] = [await insertWorkspace(), await insertWorkspace()];
  const hours = ["2020-01-01T23:00:00.000Z", "2020-01-02T00:00:00.000Z"];
  const add = (workspaceId, count, time) =>
    writeIn(workspaceId, (tx) => {
      const at = new Date(time);
      const call = {
        source: "evaluate",
        requestId: "r",
        keyId: 1,
        keyName: "bot",
        toolName: "docs.read",
        argsHash: "",
      };
      const result = { verdict: "audit", reasonCode: "no_policy", reason: "" };
      for (let n = 0; n < count; n++)
        tx.insert("event", { workspaceId, at, hour: hourOf(at), ...call, ...result });
    });
  await add(busy, TALLY_CHUNK + 1, hours[0]);
  await add(quiet, 1, hours[0]);
  await add(busy, TALLY_CHUNK, hours[1]);

  await Promise.all([busy, busy, busy, quiet].map((id) => tally(id)));
  expect((await chartEvents(busy, { since: new Date(0) })).hours).toEqual([
    { at: hours[0], calls: { audit: TALLY_CHUNK + 1 } },
    { at: hours[1], calls: { audit: TALLY_CHUNK } },
  ]);
  expect(await db().seenTool.findMany({ orderBy: { workspaceId: "asc" } })).toMatchObject([
    { calls: 2 * TALLY_CHUNK + 1, lastSeenAt: new Date(hours[1]) },
    { calls: 1, lastSeenAt: new Date(hours[0]) },
  ]);
});
