// Devices belong to accounts, but a hold asks only its workspace's row whether push is set up.
import { db, type Prisma } from "@/lib/db/client";
import { writeIn, type Tx } from "@/lib/db/write";
import { isSetUp, removeChannel, saveChannel } from "./channel";

export const HAS_DEVICE = {
  user: { sessions: { some: { pushDevice: { isNot: null } } } },
} satisfies Prisma.MemberWhereInput;

/** Push is set up while a member has a device. Call it after either may have been added. */
export async function syncPushChannel(tx: Tx): Promise<void> {
  const where = { workspaceId: tx.workspace.id, ...HAS_DEVICE };
  const wanted = (await tx.db.member.findFirst({ where, select: { id: true } })) !== null;
  if (wanted === isSetUp(tx.workspace, "push")) return;
  await (wanted ? saveChannel(tx, "push", { active: true }) : removeChannel(tx, "push"));
  tx.notify("deliveries");
}

/** Devices also go with their sessions, where no workspace is locked. */
export async function dropIdlePushChannels(): Promise<void> {
  const where = { kind: "push", workspace: { members: { none: HAS_DEVICE } } };
  for (const { workspaceId } of await db().channel.findMany({ where }))
    await writeIn(workspaceId, syncPushChannel);
}
