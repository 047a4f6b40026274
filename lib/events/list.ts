import { z } from "zod";
import { db, type Event } from "@/lib/db/client";
import { pageById, pageFields, toPage, type Page } from "@/lib/wire/page";
import { eventFilters, eventsWhere, talliesWhere } from "./filters";
import { hourOf } from "./hours";
import { tally } from "./tally";
import { eventView, type EventView } from "./view";

export const eventsQuery = eventFilters.extend({
  ...pageFields(Number.MAX_SAFE_INTEGER),
  order: z.enum(["asc", "desc"]).default("desc"),
});
type Query = z.output<typeof eventsQuery>;
type Span = { gte?: bigint; lte?: bigint };

/** The spans of ids that hold matching events, an hour's at a time. Indexes for these filters would slow every call. */
async function* spansOf(workspaceId: number, query: Query): AsyncGenerator<Span> {
  const { limit, cursor, order, since, until, ...filters } = query;
  const isIndexed = filters.agent_run_id || filters.conversation_id;
  if (isIndexed || [since, until, ...Object.values(filters)].every((value) => value === undefined))
    return yield {};

  await tally(workspaceId);
  const hour = { gte: since && hourOf(since), lte: until && hourOf(until) };
  const pastCursor = order === "asc" ? { lastId: { gt: cursor } } : { firstId: { lt: cursor } };
  // Only the first and last hour can turn out to have no event in range.
  const hours = await db().tally.groupBy({
    by: ["hour"],
    where: { ...talliesWhere(workspaceId, query), hour, ...pastCursor },
    _min: { firstId: true },
    _max: { lastId: true },
    orderBy: { hour: order },
    take: limit + 3,
  });
  for (const { _min, _max } of hours) yield { gte: _min.firstId ?? 0n, lte: _max.lastId ?? 0n };
}

export async function listEvents(workspaceId: number, query: Query): Promise<Page<EventView>> {
  const where = { ...eventsWhere(workspaceId, query), at: { gte: query.since, lte: query.until } };
  const rows: Event[] = [];
  for await (const span of spansOf(workspaceId, query)) {
    const last = rows.at(-1);
    const rest = { limit: query.limit - rows.length, cursor: last ? Number(last.id) : query.cursor };
    rows.push(...(await db().event.findMany(pageById({ ...where, AND: { id: span } }, rest, query.order))));
    if (rows.length > query.limit) break;
  }
  return toPage(rows, query, (row) => row.id, eventView);
}
