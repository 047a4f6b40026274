import { z } from "zod";
import { nameField } from "@/lib/base/wire/fields";
import { db, now } from "@/lib/db/client";
import { expireOverdue } from "@/lib/features/approvals/expire";
import { STATES } from "@/lib/features/approvals/record";
import { successorsOf } from "@/lib/features/policies/successors";
import { ruleView } from "@/lib/features/policies/view";
import { countHolds } from "./count-holds";
import { isTimeZone, periodsOf, RANGES, type Range } from "./periods";
import { addWaits, waitsView, waitsViewSchema, type WaitGroups } from "./waits";

const ENOUGH_APPROVALS = 20;

export const insightsQuery = z.strictObject({
  range: z.enum(Object.keys(RANGES) as Range[]).default("7d"),
  time_zone: nameField.refine(isTimeZone, "must be a time zone like Europe/Paris").default("UTC"),
});

const stateCountsSchema = z
  .object({ pending: z.int(), approved: z.int(), rejected: z.int(), expired: z.int() })
  .meta({ id: "StateCounts" });
export type StateCounts = z.infer<typeof stateCountsSchema>;

const ruleInsightSchema = z
  .object({
    rule_id: z.int().nullable().describe("Null for the holds that no rule made."),
    rule_label: z.string().nullable(),
    policy_id: z.int().nullable().describe("Null too for a rule deleted since."),
    policy_name: z.string().nullable(),
    holds: stateCountsSchema,
    always_approved: z.boolean().describe("False once the rule is deleted or no longer holds calls."),
  })
  .meta({ id: "RuleInsight" });
export type RuleInsight = z.infer<typeof ruleInsightSchema>;

export const insightsViewSchema = z
  .object({
    unit: z.enum(["hour", "day"]),
    holds: stateCountsSchema,
    periods: z
      .array(z.object({ at: z.iso.datetime(), holds: stateCountsSchema }))
      .describe("Oldest first. A hold counts where it was made, under its present state."),
    time_to_decision: waitsViewSchema,
    rules: z.array(ruleInsightSchema).describe("The busiest first."),
  })
  .meta({ id: "Insights" });
export type InsightsView = z.infer<typeof insightsViewSchema>;

type RuleCounts = Map<number | null, { label: string | null; holds: StateCounts }>;

const noHolds = (): StateCounts => ({ pending: 0, approved: 0, rejected: 0, expired: 0 });
const sum = (holds: StateCounts): number => holds.pending + holds.approved + holds.rejected + holds.expired;

/** Letting a hold expire can be a way of saying no, so more than one in ten also counts against a rule. */
function isAlwaysApproved({ approved, rejected, expired }: StateCounts): boolean {
  return approved >= ENOUGH_APPROVALS && rejected === 0 && expired * 9 <= approved;
}

/** Counts a rule that was remade, as by a restored version, under the id that it has now. */
async function underPresentIds(workspaceId: number, counts: RuleCounts): Promise<RuleCounts> {
  const ids = [...counts.keys()].filter((id) => id !== null);
  const standing = await db().rule.findMany({
    where: { workspaceId, id: { in: ids } },
    select: { id: true },
  });
  const standingIds = new Set(standing.map(({ id }) => id));
  const successors = await successorsOf(
    workspaceId,
    ids.filter((id) => !standingIds.has(id)),
  );
  const merged: RuleCounts = new Map();
  for (const [idThen, counted] of counts) {
    const { id = idThen, label = counted.label } = successors.get(idThen ?? 0) ?? {};
    const holds = merged.get(id)?.holds ?? noHolds();
    for (const state of STATES) holds[state] += counted.holds[state];
    merged.set(id, { label, holds });
  }
  return merged;
}

async function ruleInsights(workspaceId: number, counts: RuleCounts): Promise<RuleInsight[]> {
  const rules = await db().rule.findMany({
    where: { workspaceId, id: { in: [...counts.keys()].filter((id) => id !== null) } },
    include: { policy: { select: { name: true } } },
  });
  const ruleById = new Map(rules.map((rule) => [rule.id, rule]));
  return [...counts]
    .map(([id, { label, holds }]) => {
      const rule = id === null ? undefined : ruleById.get(id);
      const current = rule && ruleView(rule);
      return {
        rule_id: id,
        rule_label: current ? current.label : label,
        policy_id: rule?.policyId ?? null,
        policy_name: rule?.policy.name ?? null,
        holds,
        always_approved:
          current?.verdict === "pending_approval" && current.enabled && isAlwaysApproved(holds),
      };
    })
    .sort((left, right) => sum(right.holds) - sum(left.holds) || (left.rule_id ?? 0) - (right.rule_id ?? 0));
}

export async function reportInsights(
  workspaceId: number,
  { range, time_zone }: z.output<typeof insightsQuery>,
): Promise<InsightsView> {
  await expireOverdue(workspaceId);
  const total = noHolds();
  const periods: InsightsView["periods"] = [];
  const rules: RuleCounts = new Map();
  const waits: WaitGroups = new Map();
  for (const period of periodsOf(range, time_zone, now())) {
    const inPeriod = noHolds();
    for await (const { byRule, byWait } of countHolds(workspaceId, period)) {
      for (const { ruleId, ruleLabel, state, holds } of byRule) {
        const ofRule = rules.get(ruleId)?.holds ?? noHolds();
        rules.set(ruleId, { label: ruleId === null ? null : ruleLabel, holds: ofRule });
        for (const counts of [total, inPeriod, ofRule]) counts[state] += Number(holds);
      }
      for (const { seconds, holds, longestMs } of byWait) {
        addWaits(waits, Number(seconds), Number(holds), Number(longestMs));
      }
    }
    periods.push({ at: period.from.toISOString(), holds: inPeriod });
  }
  return {
    unit: RANGES[range].unit,
    holds: total,
    periods,
    time_to_decision: waitsView(waits),
    rules: await ruleInsights(workspaceId, await underPresentIds(workspaceId, rules)),
  };
}
