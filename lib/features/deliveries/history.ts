import { z } from "zod";
import { found } from "@/lib/base/wire/error";
import { pathId } from "@/lib/base/wire/fields";
import { pageById, pageQuery, toPage, type Page } from "@/lib/base/wire/page";
import { db, now, type Db, type OutboxMessage } from "@/lib/db/client";
import { writeIn } from "@/lib/db/write";
import { requirePermission, type Caller } from "@/lib/features/access/caller";
import { can } from "@/lib/features/access/roles";
import { isOverdue } from "@/lib/features/approvals/record";
import { requireSetUp } from "@/lib/features/outbox/deliveries";
import { DESTINATIONS, KINDS, type Destination } from "@/lib/features/outbox/kinds";
import { copyOf } from "@/lib/features/outbox/message";
import { deliveryView, type DeliveryView } from "@/lib/features/outbox/view";

export const deliveriesQuery = pageQuery.extend({ destination: z.enum(DESTINATIONS).optional() });

const isForAdmins = (kind: Destination): boolean => KINDS[kind].keptBy === "admin";

/** Gives the view of any of these rows, with its approval. */
async function presenter(
  from: Db,
  workspaceId: number,
  rows: OutboxMessage[],
): Promise<(row: OutboxMessage) => DeliveryView> {
  const ids = rows.flatMap(({ approvalId }) => approvalId ?? []);
  const approvals = await from.approval.findMany({ where: { workspaceId, id: { in: ids } } });
  return (row) => {
    const held = approvals.find(({ id }) => id === row.approvalId);
    return deliveryView(
      row,
      held && { tool_name: held.toolName, state: isOverdue(held, now()) ? "expired" : held.state },
    );
  };
}

/** Other members than admins get only the messages of the channels that they keep. */
export async function listDeliveries(
  member: Caller,
  query: z.output<typeof deliveriesQuery>,
): Promise<Page<DeliveryView>> {
  const { workspaceId, role } = member;
  // By role alone, because an admin's token needs no more than the scope to read.
  const seesAll = can(role, "integrations:write");
  const { destination } = query;
  if (destination && isForAdmins(destination) && !seesAll) requirePermission(member, "integrations:write");
  const visible = seesAll ? undefined : { in: DESTINATIONS.filter((kind) => !isForAdmins(kind)) };
  const where = { workspaceId, destination: destination ?? visible };
  const rows = await db().outboxMessage.findMany(pageById(where, query, "desc"));
  return toPage(rows, query, (row) => row.id, await presenter(db(), workspaceId, rows));
}

/** A finished delivery stays as it is, and a new one repeats its message. One that still waits is tried at once. */
export function resendDelivery(member: Caller, idText: string): Promise<DeliveryView> {
  const { workspaceId } = member;
  const where = { workspaceId, id: pathId(idText, "delivery") };
  return writeIn(workspaceId, async (tx) => {
    const message = found(await tx.db.outboxMessage.findFirst({ where }), "delivery");
    const destination = message.destination as Destination;
    if (isForAdmins(destination)) requirePermission(member, "integrations:write");
    requireSetUp(tx, destination);
    tx.notify("deliveries");
    const due =
      message.status === "pending"
        ? await tx.db.outboxMessage.update({ where, data: { nextAttemptAt: tx.now } })
        : await tx.db.outboxMessage.create({ data: copyOf(tx, message) });
    await tx.db.invitation.updateMany({
      where: { workspaceId, deliveryId: message.id },
      data: { deliveryId: due.id },
    });
    return (await presenter(tx.db, workspaceId, [due]))(due);
  });
}
