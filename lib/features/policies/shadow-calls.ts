import { db } from "@/lib/db/client";
import { startOfHour } from "@/lib/features/events/hours";
import type { PolicyFields } from "./document";

/** An open one has no end. */
type Period = { gte: Date; lt?: Date };

/** When the policy was in shadow mode, from the version that stood at `start` on. */
async function shadowPeriods(policyId: number, start: Date): Promise<Period[]> {
  const standing = await db().policyVersion.aggregate({
    where: { policyId, at: { lte: start } },
    _max: { version: true },
  });
  const versions = await db().policyVersion.findMany({
    where: { policyId, version: { gte: standing._max.version ?? 0 } },
    select: { at: true, fieldsJson: true },
    orderBy: { version: "asc" },
  });
  const periods: Period[] = [];
  for (const { at, fieldsJson } of versions) {
    const { shadow_mode } = JSON.parse(fieldsJson) as PolicyFields;
    const open = periods.at(-1)?.lt ? undefined : periods.at(-1);
    if (shadow_mode && !open) periods.push({ gte: at });
    if (!shadow_mode && open) open.lt = at;
  }
  return periods;
}

/**
 * How many calls the policy passed on their merits while in shadow mode. Their events look like an enforced policy's,
 * so they are told by their time: whole hours from the tallies, and an hour in which the mode changed from its events.
 */
export async function countPassedInShadow(where: {
  workspaceId: number;
  policyId: number;
  hour: { gte: number; lt: number };
}): Promise<number> {
  const periods = await shadowPeriods(where.policyId, new Date(startOfHour(where.hour.gte)));
  const hours = await db().tally.groupBy({
    by: ["hour"],
    where: { ...where, shadowVerdict: "" },
    _sum: { calls: true },
    _min: { firstId: true },
    _max: { lastId: true },
  });
  let calls = 0;
  for (const { hour, _sum, _min, _max } of hours) {
    const [start, end] = [new Date(startOfHour(hour)), new Date(startOfHour(hour + 1))];
    const id = { gte: _min.firstId ?? 0n, lte: _max.lastId ?? 0n };
    for (const at of periods.filter(({ gte, lt = end }) => gte < end && lt > start)) {
      const isWholeHour = at.gte <= start && (at.lt ?? end) >= end;
      calls += isWholeHour
        ? (_sum.calls ?? 0)
        : await db().event.count({ where: { ...where, hour, id, at, shadowVerdict: null } });
    }
  }
  return calls;
}
