import { ApiError } from "@/lib/base/wire/error";
import type { Tx } from "@/lib/db/write";
import { groupsNamed } from "@/lib/engine/demand-schema";
import { ruleDefinitionSchema } from "@/lib/engine/rule-schema";
import { demandsOf } from "@/lib/features/approvals/demands";
import { escalationOf } from "@/lib/features/approvals/escalation";

const MOST_QUOTED = 3;
const namingRuleSchema = ruleDefinitionSchema.pick({
  label: true,
  reviewers: true,
  reviewer_groups: true,
  escalation: true,
});

async function rulesNaming({ db, workspace }: Tx, name: string): Promise<string[]> {
  const rules = await db.rule.findMany({
    where: { workspaceId: workspace.id, definitionJson: { contains: JSON.stringify(name) } },
    select: { definitionJson: true, policy: { select: { name: true } } },
    orderBy: { id: "asc" },
  });
  return rules.flatMap(({ definitionJson, policy }) => {
    const rule = namingRuleSchema.safeParse(JSON.parse(definitionJson)).data;
    return rule && groupsNamed(rule).includes(name) ? `"${rule.label}" in the policy "${policy.name}"` : [];
  });
}

async function holdsNaming({ db, workspace, now }: Tx, name: string): Promise<number> {
  const kinds = await db.approval.groupBy({
    by: ["demandsJson", "escalationJson"],
    where: { workspaceId: workspace.id, state: "pending", expiresAt: { gt: now } },
    _count: true,
  });
  return kinds
    .filter(
      (kind) =>
        demandsOf(kind).flatMap(groupsNamed).includes(name) ||
        escalationOf(kind).some(({ group }) => group === name),
    )
    .reduce((sum, { _count }) => sum + _count, 0);
}

/** Rules and holds know a group by its name alone, so without that name they would wait for nobody. */
export async function refuseInUse(tx: Tx, name: string, change: "renamed" | "deleted"): Promise<void> {
  const refuse = (why: string): ApiError =>
    new ApiError(409, "group_in_use", `The group ${name} cannot be ${change} while ${why}`);
  const rules = await rulesNaming(tx, name);
  if (rules.length > 0) {
    const more = rules.length > MOST_QUOTED ? ` and ${rules.length - MOST_QUOTED} more` : "";
    throw refuse(`a rule names it. Take it out of ${rules.slice(0, MOST_QUOTED).join(", ")}${more} first.`);
  }
  const holds = await holdsNaming(tx, name);
  if (holds > 0) {
    throw refuse(
      holds === 1
        ? "a pending hold names it. Decide that first."
        : `${holds} pending holds name it. Decide those first.`,
    );
  }
}
