import { db, now } from "@/lib/db/client";
import { pageById, toPage, type Page, type PageQuery } from "@/lib/wire/page";
import { activeIn } from "./record";
import { grantView, type GrantView } from "./view";

export async function listActiveGrants(workspaceId: number, query: PageQuery): Promise<Page<GrantView>> {
  const rows = await db().grant.findMany(pageById(activeIn(workspaceId, now()), query));
  return toPage(rows, query, (row) => row.id, grantView);
}
