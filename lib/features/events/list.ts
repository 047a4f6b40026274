import { setImmediate } from "node:timers/promises";
import { z } from "zod";
import { pageById, pageFields, toPage, type Page } from "@/lib/base/wire/page";
import { searchField } from "@/lib/base/wire/search";
import { db, type Event, type Prisma } from "@/lib/db/client";
import { inAnyOf } from "@/lib/db/containing";
import { eventFilters, eventsWhere, talliesWhere } from "./filters";
import { hourOf } from "./hours";
import { tally } from "./tally";
import { eventView, type EventView } from "./view";

const SEARCHED = [
  "toolName",
  "keyName",
  "ruleLabel",
  "agentId",
  "agentRunId",
  "conversationId",
  "requestId",
  "approvalId",
];
/** SQLite answers on the server's own thread, so this bounds how long other requests wait for a search. */
export const SEARCH_CHUNK = 5000;

export const eventsQuery = eventFilters.extend({
  ...pageFields(Number.MAX_SAFE_INTEGER),
  order: z.enum(["asc", "desc"]).default("desc"),
  q: searchField
    .optional()
    .describe(
      "Part of the tool, key, rule, agent, run, conversation, request id or approval id; or a link to an approval.",
    ),
});
type Query = z.output<typeof eventsQuery>;
type Span = Prisma.BigIntFilter<"Event">;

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

/** Every id past the cursor, a chunk at a time: no index or tally knows where a text is. */
async function* chunksOf(workspaceId: number, { cursor, order }: Query): AsyncGenerator<Span> {
  for (; ; await setImmediate()) {
    const rest = pageById({ workspaceId }, { limit: 0, cursor }, order);
    const edge = await db().event.findFirst({ ...rest, skip: SEARCH_CHUNK, select: { id: true } });
    yield { ...rest.where.id, [order === "asc" ? "lte" : "gte"]: edge?.id };
    if (!edge) return;
    cursor = Number(edge.id);
  }
}

export async function listEvents(workspaceId: number, query: Query): Promise<Page<EventView>> {
  const where = {
    ...eventsWhere(workspaceId, query),
    at: { gte: query.since, lte: query.until },
    OR: inAnyOf(SEARCHED, query.q),
  };
  const spans = query.q === undefined ? spansOf : chunksOf;
  const rows: Event[] = [];
  for await (const span of spans(workspaceId, query)) {
    const last = rows.at(-1);
    const rest = { limit: query.limit - rows.length, cursor: last ? Number(last.id) : query.cursor };
    rows.push(...(await db().event.findMany(pageById({ ...where, AND: { id: span } }, rest, query.order))));
    if (rows.length > query.limit) break;
  }
  return toPage(rows, query, (row) => row.id, eventView);
}
