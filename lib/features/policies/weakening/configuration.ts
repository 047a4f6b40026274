import { z } from "zod";
import type { Tx } from "@/lib/db/write";
import { loadRoster, type Teammate } from "@/lib/features/access/roster";
import type { PolicySet } from "../in-force";

export const priceSchema = z
  .object({ model: z.string(), input_cents_per_million: z.number(), output_cents_per_million: z.number() })
  .meta({ id: "Price" });
export type Price = z.infer<typeof priceSchema>;

/** Everything that decides how strictly calls are judged. */
export interface Configuration {
  policies: Pick<PolicySet, "enabled" | "fallback" | "skills">;
  keys: { id: number; name: string; policyId: number | null; ownerEmail: string | null; live: boolean }[];
  servers: { id: number; name: string }[];
  upstreams: { id: number; name: string; prices: Price[] }[];
  /** Each member's groups. */
  memberships: Pick<Teammate, "email" | "groups">[];
  callbacks: boolean;
}

export const MAX_TOOLS = 2000;

export async function readConfiguration(
  { db, workspace, now }: Tx,
  policies: PolicySet,
): Promise<Configuration> {
  const workspaceId = workspace.id;
  const keys = await db.key.findMany({
    // An expired key counts as it stood, since one change can both renew it and move it.
    where: { workspaceId, builtIn: false, revokedAt: null },
    select: { id: true, name: true, policyId: true, ownerEmail: true, expiresAt: true },
    orderBy: { id: "asc" },
  });
  const upstreams = await db.upstream.findMany({ where: { workspaceId }, orderBy: { id: "asc" } });
  return {
    policies,
    keys: keys.map(({ expiresAt, ...key }) => ({ ...key, live: !expiresAt || expiresAt > now })),
    servers: await db.mcpServer.findMany({
      where: { workspaceId },
      select: { id: true, name: true },
      orderBy: { id: "asc" },
    }),
    upstreams: upstreams.map(({ id, name, pricesJson }) => ({
      id,
      name,
      prices: JSON.parse(pricesJson) as Price[],
    })),
    memberships: [...(await loadRoster(db, workspaceId)).values()],
    callbacks: (await db.workspace.count({ where: { id: workspaceId, callbackEnabled: true } })) > 0,
  };
}

/** The most recently called, and one more than `MAX_TOOLS` if there are more. */
export async function readToolsSeen({ db, workspace }: Tx): Promise<string[]> {
  const tools = await db.seenTool.findMany({
    where: { workspaceId: workspace.id },
    select: { toolName: true },
    orderBy: { lastSeenAt: "desc" },
    take: MAX_TOOLS + 1,
  });
  return tools.map(({ toolName }) => toolName);
}
