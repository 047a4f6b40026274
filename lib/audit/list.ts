import { z } from "zod";
import { db } from "@/lib/db/client";
import { containing } from "@/lib/db/containing";
import { nameField, timeField } from "@/lib/wire/fields";
import { pageFields, toPage, type Page } from "@/lib/wire/page";
import { AUDIT_ACTIONS } from "./actions";
import { auditView, type AuditView } from "./view";

export const auditQuery = z.strictObject({
  ...pageFields(),
  action: z.enum(AUDIT_ACTIONS).optional(),
  actor: nameField.toLowerCase().optional(),
  target: nameField.toLowerCase().optional(),
  since: timeField.optional(),
  until: timeField.optional(),
});

export async function listAudit(
  workspaceId: number,
  query: z.output<typeof auditQuery>,
): Promise<Page<AuditView>> {
  const rows = await db().auditEntry.findMany({
    where: {
      workspaceId,
      seq: { lt: query.cursor },
      action: query.action,
      actorText: query.actor === undefined ? undefined : containing(query.actor),
      targetText: query.target === undefined ? undefined : containing(query.target),
      at: { gte: query.since, lte: query.until },
    },
    orderBy: { seq: "desc" },
    take: query.limit + 1,
  });
  return toPage(rows, query, (row) => row.seq, auditView);
}
