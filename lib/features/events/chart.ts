import { z } from "zod";
import { db, now } from "@/lib/db/client";
import { VERDICTS } from "@/lib/engine/types";
import { eventsWhere, talliesWhere, type EventFilters } from "./filters";
import { hourOf, startOfHour } from "./hours";
import { tally } from "./tally";

const DEFAULT_HOURS = 30 * 24;

const verdictCountsSchema = z.partialRecord(z.enum(VERDICTS), z.int());
export type VerdictCounts = z.infer<typeof verdictCountsSchema>;

export const chartViewSchema = z
  .object({
    first_hour: z.iso.datetime().describe("The start of the first hour counted."),
    last_hour: z.iso.datetime().describe("The start of the last hour counted."),
    hours: z
      .array(z.object({ at: z.iso.datetime(), calls: verdictCountsSchema }))
      .describe("Oldest first. Hours without a call are left out."),
  })
  .meta({ id: "EventChart" });
export type ChartView = z.infer<typeof chartViewSchema>;

async function countByHour(
  workspaceId: number,
  filters: EventFilters,
  hour: { gte: number; lte: number },
): Promise<{ hour: number; verdict: string; calls: number }[]> {
  if (filters.agent_run_id || filters.conversation_id) {
    const where = { ...eventsWhere(workspaceId, filters), hour };
    const groups = await db().event.groupBy({ by: ["hour", "verdict"], where, _count: true });
    return groups.map((group) => ({ ...group, calls: group._count }));
  }
  await tally(workspaceId);
  const where = { ...talliesWhere(workspaceId, filters), hour };
  const groups = await db().tally.groupBy({ by: ["hour", "verdict"], where, _sum: { calls: true } });
  return groups.map((group) => ({ ...group, calls: group._sum.calls ?? 0 }));
}

/** Calls by hour and verdict. `since` and `until` are widened to whole hours. */
export async function chartEvents(workspaceId: number, filters: EventFilters): Promise<ChartView> {
  const last = Math.min(hourOf(now()), filters.until ? hourOf(filters.until) : Infinity);
  const first = filters.since ? hourOf(filters.since) : last - DEFAULT_HOURS + 1;
  const groups = await countByHour(workspaceId, filters, { gte: first, lte: last });
  const hours = new Map<number, VerdictCounts>();
  for (const { hour, verdict, calls } of groups.sort((left, right) => left.hour - right.hour)) {
    hours.set(hour, { ...hours.get(hour), [verdict]: calls });
  }
  return {
    first_hour: startOfHour(first),
    last_hour: startOfHour(last),
    hours: [...hours].map(([hour, calls]) => ({ at: startOfHour(hour), calls })),
  };
}
