import type { Prisma } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import { hourOf } from "./hours";

export type NewEvent = Omit<Prisma.EventCreateManyInput, "id" | "workspaceId" | "at" | "hour">;

export function recordEvent(tx: Tx, event: NewEvent): void {
  tx.insert(
    "event",
    Object.assign(event, { workspaceId: tx.workspace.id, at: tx.now, hour: hourOf(tx.now) }),
  );
  tx.notify("events");
}
