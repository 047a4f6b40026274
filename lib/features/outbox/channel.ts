import { config } from "@/lib/base/runtime/config";
import type { Channel as ChannelRow, Db, Workspace } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import type { Destination } from "./kinds";

export type { ChannelRow };

/** `reviewers`: only members with that role, who hear of no hold but their own. */
export type Reach = "nobody" | "reviewers" | "team";

/** What each kind of channel implements. lib/integrations/channels.ts lists them. */
export interface Channel {
  kind: Destination;
  /** Sends a workspace's due messages until none is left. Several instances may run it at once. */
  deliver: (workspaceId: number) => Promise<void>;
  /** Who would hear of a new hold. */
  reach: (workspace: Workspace) => Promise<Reach>;
}

/** The active channels, each with its events, or null for all. */
type Active = Partial<Record<string, string | null>>;

function activeIn({ channelsJson }: Workspace): Active {
  const active = JSON.parse(channelsJson) as Active;
  // The mail server belongs to the instance, so it serves every workspace.
  if (config().mail) active.email = null;
  return active;
}

export function isSetUp(workspace: Workspace, kind: Destination): boolean {
  return kind in activeIn(workspace);
}

/** Those of these kinds that are set up and take this event. It needs no query. */
export function listeningTo(
  workspace: Workspace,
  event: string,
  kinds: readonly Destination[],
): Destination[] {
  const active = activeIn(workspace);
  return kinds.filter((kind) => active[kind] === null || active[kind]?.split(",").includes(event));
}

export function findChannel(from: Db, workspaceId: number, kind: Destination): Promise<ChannelRow | null> {
  return from.channel.findUnique({ where: { workspaceId_kind: { workspaceId, kind } } });
}

async function copyToWorkspace({ db, workspace }: Tx): Promise<void> {
  const rows = await db.channel.findMany({ where: { workspaceId: workspace.id, active: true } });
  const channelsJson = JSON.stringify(Object.fromEntries(rows.map(({ kind, events }) => [kind, events])));
  await db.workspace.updateMany({ where: { id: workspace.id }, data: { channelsJson } });
  workspace.channelsJson = channelsJson;
}

export type ChannelChange = Partial<Omit<ChannelRow, "workspaceId" | "kind">>;

function upsert({ db, workspace }: Tx, kind: Destination, data: ChannelChange): Promise<ChannelRow> {
  const key = { workspaceId: workspace.id, kind };
  return db.channel.upsert({ where: { workspaceId_kind: key }, create: { ...key, ...data }, update: data });
}

/** The only way to change `active` or `events`. */
export async function saveChannel(tx: Tx, kind: Destination, data: ChannelChange): Promise<ChannelRow> {
  const row = await upsert(tx, kind, data);
  await copyToWorkspace(tx);
  return row;
}

export async function removeChannel(tx: Tx, kind: Destination): Promise<void> {
  await tx.db.channel.deleteMany({ where: { workspaceId: tx.workspace.id, kind } });
  await copyToWorkspace(tx);
}

export const NO_ERROR = { error: null, errorAt: null };

/** Keeps the latest failure for the console. Null clears it. */
export async function noteChannelError(tx: Tx, kind: Destination, error: string | null): Promise<void> {
  const failed = { workspaceId: tx.workspace.id, kind, error: { not: null } };
  if (error && isSetUp(tx.workspace, kind)) await upsert(tx, kind, { error, errorAt: tx.now });
  else await tx.db.channel.updateMany({ where: failed, data: NO_ERROR });
  tx.notify("deliveries");
}
