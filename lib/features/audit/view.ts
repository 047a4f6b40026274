import { z } from "zod";
import { parseRecord } from "@/lib/base/json/parse";
import { jsonObjectSchema } from "@/lib/base/json/schema";
import type { JsonObject } from "@/lib/base/json/value";
import type { AuditEntry } from "@/lib/db/client";
import { AUDIT_ACTIONS, type AuditAction } from "./actions";

export const actorSchema = z
  .object({
    type: z.enum(["member", "key", "callback", "system", "cli"]),
    id: z.int().nullable(),
    name: z.string().nullable(),
    email: z.string().optional(),
    via: z.string().optional(),
  })
  .meta({ id: "Actor" });
export type Actor = z.infer<typeof actorSchema>;

const targetSchema = z.object({ type: z.string(), id: z.union([z.int(), z.string()]), name: z.string() });
export type Target = z.infer<typeof targetSchema>;

export const auditViewSchema = z
  .object({
    workspace_id: z.int(),
    seq: z.int(),
    at: z.iso.datetime(),
    action: z.enum(AUDIT_ACTIONS),
    actor: actorSchema,
    target: targetSchema,
    details: jsonObjectSchema,
    prev_hash: z.string(),
    hash: z.string().describe("The SHA-256 of the canonical JSON of all the other fields."),
  })
  .meta({ id: "AuditEntry" });
export type AuditView = z.infer<typeof auditViewSchema>;

export function auditView(row: AuditEntry): AuditView {
  return {
    workspace_id: row.workspaceId,
    seq: row.seq,
    at: row.at.toISOString(),
    action: row.action as AuditAction,
    actor: JSON.parse(row.actorJson) as Actor,
    target: JSON.parse(row.targetJson) as Target,
    details: parseRecord(row.detailsJson) as JsonObject,
    prev_hash: row.prevHash,
    hash: row.hash,
  };
}
