import { expect, test } from "vitest";
import { insertEvents, insertWorkspace, openTestDatabase } from "@/e2e/support/open-database";
import { db } from "@/lib/db/client";
import { chartEvents } from "./chart";
import { tally, TALLY_CHUNK } from "./tally";

openTestDatabase();

test("a backlog of several chunks is counted once, by hour and by workspace", async () => {
  const [busy, quiet] = [await insertWorkspace(), await insertWorkspace()];
  const hours = ["2020-01-01T23:00:00.000Z", "2020-01-02T00:00:00.000Z"];
  const add = (workspaceId, count, time) => insertEvents(workspaceId, count, new Date(time));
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
