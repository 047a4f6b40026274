import { db } from "@/lib/db/client";
import type { RuleDefinition } from "@/lib/engine/rule-schema";

/** What a rule is known as today: itself, or the last rule that was made in its place. */
export type Successor = { id: number; label: string };

interface Life extends Successor {
  /** Every name that it has had, each with its policy. The first is the one that it was made with. */
  names: [string, ...string[]];
  from: number;
  until: number | null;
}

/** In the order that the rules were made. */
async function livesSince(workspaceId: number, ruleIds: number[]): Promise<Life[]> {
  const policies = await db().ruleRevision.groupBy({
    by: ["policyId"],
    where: { ruleId: { in: ruleIds }, policy: { workspaceId } },
  });
  const revisions = await db().ruleRevision.findMany({
    where: {
      policyId: { in: policies.map(({ policyId }) => policyId) },
      ruleId: { gte: Math.min(...ruleIds) },
    },
    orderBy: [{ ruleId: "asc" }, { fromVersion: "asc" }],
  });
  const lives = new Map<number, Life>();
  for (const { ruleId: id, policyId, fromVersion, untilVersion: until, definitionJson } of revisions) {
    const { label } = JSON.parse(definitionJson) as RuleDefinition;
    const name = `${policyId} ${label}`;
    const earlier = lives.get(id);
    lives.set(id, {
      id,
      label,
      names: earlier ? [...earlier.names, name] : [name],
      from: earlier?.from ?? fromVersion,
      until,
    });
  }
  return [...lives.values()];
}

/**
 * Restoring a version or applying a file can remake a rule under a new id. As in a policy's history, it is the same
 * rule if it has a name that the removed one had. The rules of a deleted policy have no history, and are left out.
 */
export async function successorsOf(
  workspaceId: number,
  removedIds: number[],
): Promise<Map<number, Successor>> {
  const successors = new Map<number, Successor>();
  if (removedIds.length === 0) return successors;
  // Newest first, so that a rule's successor already knows its own.
  const unclaimed: Life[] = [];
  for (const life of (await livesSince(workspaceId, removedIds)).reverse()) {
    const { id, label, names, until } = life;
    const at =
      until === null
        ? -1
        : unclaimed.findLastIndex((later) => later.from >= until && names.includes(later.names[0]));
    const [next] = at < 0 ? [] : unclaimed.splice(at, 1);
    successors.set(id, (next && successors.get(next.id)) ?? { id, label });
    unclaimed.push(life);
  }
  return successors;
}
