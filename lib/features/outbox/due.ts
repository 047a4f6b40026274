import type { Db } from "@/lib/db/client";
import type { Destination } from "./kinds";

export async function hasDue(
  from: Db,
  workspaceId: number,
  destination: Destination,
  now: Date,
): Promise<boolean> {
  const where = { workspaceId, destination, nextAttemptAt: { lte: now } };
  return (await from.outboxMessage.findFirst({ where, select: { id: true } })) !== null;
}
