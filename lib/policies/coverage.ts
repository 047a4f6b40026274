import { db } from "@/lib/db/client";
import type { CompiledRule } from "@/lib/engine/compile";
import type { CoveringRule } from "@/lib/events/tools";
import { policiesOf } from "./in-force";

function isConditional({ clauses, matchesSkill, definition }: CompiledRule): boolean {
  return (
    clauses.length > 0 ||
    matchesSkill !== null ||
    Boolean(definition.stage) ||
    definition.verdict === "cap_cost"
  );
}

/** No call gets past the first rule that takes them all. */
function reachable(rules: CompiledRule[]): CompiledRule[] {
  const last = rules.findIndex((rule) => !isConditional(rule));
  return last < 0 ? rules : rules.slice(0, last + 1);
}

/** Finds the rules that a tool's calls can meet, in the default policy and in those given to a key. */
export async function coverageOf(workspaceId: number): Promise<(toolName: string) => CoveringRule[]> {
  const { enabled } = await policiesOf.recent(workspaceId);
  const keys = await db().key.groupBy({ by: ["policyId"], where: { workspaceId, revokedAt: null } });
  const given = keys.flatMap(({ policyId }) => policyId ?? []);
  const policies = await db().policy.findMany({
    where: { workspaceId, OR: [{ isDefault: true }, { id: { in: given } }] },
    orderBy: { id: "asc" },
  });
  return (toolName) =>
    policies.flatMap((policy) =>
      reachable(enabled.get(policy.id)?.compiled().rulesFor(toolName) ?? []).map((rule) => ({
        id: rule.id,
        label: rule.definition.label,
        verdict: rule.definition.verdict,
        policy_id: policy.id,
        policy_name: policy.name,
        shadow_mode: policy.shadowMode,
        conditional: isConditional(rule),
      })),
    );
}
