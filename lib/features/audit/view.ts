import { parseRecord } from "@/lib/base/json/parse";
import type { JsonObject } from "@/lib/base/json/value";
import type { AuditEntry } from "@/lib/db/client";
import type { AuditAction } from "./actions";

export type Actor = {
  type: "member" | "key" | "callback" | "system" | "cli";
  id: number | null;
  name: string | null;
  email?: string;
  via?: string;
};

export type Target = { type: string; id: number | string; name: string };

export type AuditView = {
  workspace_id: number;
  seq: number;
  at: string;
  action: AuditAction;
  actor: Actor;
  target: Target;
  details: JsonObject;
  prev_hash: string;
  /** The SHA-256 of the canonical JSON of all the other fields. */
  hash: string;
};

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
