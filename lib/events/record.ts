import type { Prisma } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";

export type NewEvent = Omit<Prisma.EventCreateManyInput, "id" | "workspaceId" | "at">;

export function recordEvent(tx: Tx, event: NewEvent): void {
  tx.insert("event", { workspaceId: tx.workspace.id, at: tx.now, ...event });
  tx.notify("events");
}
