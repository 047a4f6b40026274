import { z } from "zod";
import { db } from "@/lib/db/client";
import { policiesOf, policyInForce } from "./in-force";
import { sampleSchema } from "./weakening/schema";
import { sampleOf } from "./weakening/view";

export const coverageViewSchema = z
  .object({
    unguarded_keys: sampleSchema.describe("The names of the keys for which no policy is in force."),
    policies: z
      .array(z.object({ id: z.int(), keys: z.int() }))
      .describe("Each policy that is in force for a key, and for how many."),
  })
  .meta({ id: "Coverage" });
export type CoverageView = z.infer<typeof coverageViewSchema>;

type Key = { id: number; name: string };

/** The keys that can call now, by the id of the policy in force for them, or null where none is. */
export async function keysByPolicy(workspaceId: number): Promise<Map<number | null, Key[]>> {
  const policies = await policiesOf.recent(workspaceId);
  const keys = await db().key.findMany({
    where: {
      workspaceId,
      builtIn: false,
      revokedAt: null,
      OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }],
    },
    select: { id: true, name: true, policyId: true },
    orderBy: { id: "asc" },
  });
  const groups = new Map<number | null, Key[]>();
  for (const key of keys) {
    const id = policyInForce(policies, key.policyId)?.id ?? null;
    if (!groups.get(id)?.push(key)) groups.set(id, [key]);
  }
  return groups;
}

export async function readCoverage(workspaceId: number): Promise<CoverageView> {
  const groups = await keysByPolicy(workspaceId);
  return {
    unguarded_keys: sampleOf(groups.get(null)?.map(({ name }) => name) ?? []),
    policies: [...groups].flatMap(([id, keys]) => (id === null ? [] : { id, keys: keys.length })),
  };
}
