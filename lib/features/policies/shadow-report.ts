import { z } from "zod";
import { found } from "@/lib/base/wire/error";
import { idParameter } from "@/lib/base/wire/fields";
import { db, now } from "@/lib/db/client";
import { VERDICTS, type Verdict } from "@/lib/engine/types";
import { hourOf, startOfHour } from "@/lib/features/events/hours";
import { tally } from "@/lib/features/events/tally";
import { countPassedInShadow } from "./shadow-calls";
import { successorsOf } from "./successors";
import { ruleView } from "./view";

export const shadowQuery = z.strictObject({
  policy_id: idParameter.optional().describe("The default policy if absent."),
  days: z.coerce.number().int().min(1).max(90).default(7),
});

const shadowRowSchema = z
  .object({
    rule_id: z.int().nullable().describe("Null for the policy's default verdict."),
    rule_label: z.string().nullable().describe("Null for the default verdict, and for a rule deleted since."),
    deleted_label: z.string().nullable().describe("The name that a deleted rule had."),
    rule_ids: z.array(z.int()).describe("The ids that its events carry: a restored rule has had several."),
    verdict: z.enum(VERDICTS),
    calls: z.int(),
    per_day: z.array(z.int()).describe("One count for each of the report's days."),
  })
  .meta({ id: "ShadowRow" });
export type ShadowRow = z.infer<typeof shadowRowSchema>;

export const shadowViewSchema = z
  .object({
    policy_id: z.int(),
    days: z.array(z.iso.date()).describe("UTC dates, ending today."),
    calls: z.int().describe("Every call that the policy judged in shadow mode on those days."),
    rules: z.array(shadowRowSchema).describe("The busiest first."),
  })
  .meta({ id: "ShadowReport" });
export type ShadowView = z.infer<typeof shadowViewSchema>;

/** What each rule would have done had the policy been enforced. */
export async function shadowReport(
  workspaceId: number,
  { policy_id: id, days }: z.output<typeof shadowQuery>,
): Promise<ShadowView> {
  const which = id ? { id } : { isDefault: true };
  const policyId = found(await db().policy.findFirst({ where: { workspaceId, ...which } }), "policy").id;
  await tally(workspaceId);
  const firstHour = (Math.floor(hourOf(now()) / 24) - days + 1) * 24;
  const where = { workspaceId, policyId, hour: { gte: firstHour, lt: firstHour + days * 24 } };
  const groups = await db().tally.groupBy({
    by: ["ruleId", "shadowVerdict", "hour"],
    where: { ...where, shadowVerdict: { not: "" } },
    _sum: { calls: true },
  });
  const rules = await db().rule.findMany({ where: { workspaceId, policyId } });
  const ruleById = new Map(rules.map((rule) => [rule.id, rule]));
  const removedIds = [...new Set(groups.map(({ ruleId }) => ruleId))].filter((id) => id && !ruleById.has(id));
  const successors = await successorsOf(workspaceId, removedIds);

  const rows = new Map<string, ShadowRow>();
  for (const { ruleId: idThen, shadowVerdict, hour, _sum } of groups) {
    const { id: ruleId = idThen, label = null } = successors.get(idThen) ?? {};
    const key = `${ruleId} ${shadowVerdict}`;
    const rule = ruleById.get(ruleId);
    const row: ShadowRow = rows.get(key) ?? {
      rule_id: ruleId || null,
      rule_label: rule ? ruleView(rule).label : null,
      deleted_label: rule ? null : label,
      rule_ids: [],
      verdict: shadowVerdict as Verdict,
      calls: 0,
      per_day: Array<number>(days).fill(0),
    };
    const [day, calls] = [Math.floor((hour - firstHour) / 24), _sum.calls ?? 0];
    if (idThen && !row.rule_ids.includes(idThen)) row.rule_ids.push(idThen);
    row.calls += calls;
    row.per_day[day] = (row.per_day[day] ?? 0) + calls;
    rows.set(key, row);
  }
  return {
    policy_id: policyId,
    days: Array.from({ length: days }, (_, day) => startOfHour(firstHour + day * 24).slice(0, 10)),
    calls: [...rows.values()].reduce((sum, row) => sum + row.calls, await countPassedInShadow(where)),
    rules: [...rows.values()].sort(
      (left, right) => right.calls - left.calls || (left.rule_id ?? 0) - (right.rule_id ?? 0),
    ),
  };
}
