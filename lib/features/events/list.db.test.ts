import { expect, test } from "vitest";
import { insertEvents, insertWorkspace, openTestDatabase } from "@/e2e/support/open-database";
import { write } from "@/lib/db/write";
import { eventsQuery, listEvents, SEARCH_CHUNK } from "./list";

openTestDatabase();

test("a search finds each match once, at the edges of its chunks and in either order", async () => {
  const workspaceId = await insertWorkspace();
  await insertEvents(workspaceId, SEARCH_CHUNK + 4, new Date());
  const ids = [1, 3, 4, 5, SEARCH_CHUNK, SEARCH_CHUNK + 1, SEARCH_CHUNK + 2, SEARCH_CHUNK + 4];
  await write(({ db }) => db.event.updateMany({ where: { id: { in: ids } }, data: { agentId: "needle" } }));

  for (const order of ["asc", "desc"]) {
    const page = (cursor?) =>
      listEvents(workspaceId, eventsQuery.parse({ q: "needle", limit: 7, order, cursor }));
    const first = await page();
    const found = [...first.data, ...(await page(first.next_cursor)).data].map(({ id }) => id);
    expect(found).toEqual(order === "asc" ? ids : ids.toReversed());
  }
});
