import { z } from "zod";
import { db } from "@/lib/db/client";
import { pageById, pageFields, toPage, type Page } from "@/lib/wire/page";
import { eventFilters, eventsWhere } from "./filters";
import { eventView, type EventView } from "./view";

export const eventsQuery = eventFilters.extend({
  ...pageFields(Number.MAX_SAFE_INTEGER),
  order: z.enum(["asc", "desc"]).default("desc"),
});

export async function listEvents(
  workspaceId: number,
  query: z.output<typeof eventsQuery>,
): Promise<Page<EventView>> {
  const where = { ...eventsWhere(workspaceId, query), at: { gte: query.since, lte: query.until } };
  const rows = await db().event.findMany(pageById(where, query, query.order));
  return toPage(rows, query, (row) => row.id, eventView);
}
