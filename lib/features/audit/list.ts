import { z } from "zod";
import { nameField, timeField } from "@/lib/base/wire/fields";
import { pageFields, toPage, type Page } from "@/lib/base/wire/page";
import { searchField } from "@/lib/base/wire/search";
import { db, type Prisma } from "@/lib/db/client";
import { containing } from "@/lib/db/containing";
import { AUDIT_ACTIONS, type AuditAction } from "./actions";
import { targetText } from "./record";
import { auditView, type AuditView } from "./view";

export const auditQuery = z.strictObject({
  ...pageFields(),
  action: z.enum(AUDIT_ACTIONS).optional(),
  actor: nameField.toLowerCase().optional(),
  target: searchField
    .optional()
    .describe("Part of a name or id, a whole request id, or a link to an approval."),
  since: timeField.optional(),
  until: timeField.optional(),
});

/** Their details hold the id of a request or an approval that is not their target. */
const NAMING_IDS: AuditAction[] = [
  "firewall_approval_claim",
  "firewall_grant_create",
  "firewall_grant_use",
  "firewall_grant_revoke",
];
const MAX_HOLDS_OF_REQUEST = 500;

/** No entry holds the id of the request that was held, so that is looked up in the approvals. */
async function entriesAbout(workspaceId: number, text: string): Promise<Prisma.AuditEntryWhereInput[]> {
  const held = await db().approval.findMany({
    where: { workspaceId, requestId: text },
    select: { id: true, toolName: true },
    orderBy: { seq: "desc" },
    take: MAX_HOLDS_OF_REQUEST,
  });
  const targets = held.map(({ id, toolName }) => targetText({ type: "approval", id, name: toolName }));
  return [
    { targetText: containing(text.toLowerCase()) },
    { targetText: { in: targets } },
    { action: { in: NAMING_IDS }, detailsJson: containing(`_id":${JSON.stringify(text)}`) },
  ];
}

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
      OR: query.target === undefined ? undefined : await entriesAbout(workspaceId, query.target),
      at: { gte: query.since, lte: query.until },
    },
    orderBy: { seq: "desc" },
    take: query.limit + 1,
  });
  return toPage(rows, query, (row) => row.seq, auditView);
}
