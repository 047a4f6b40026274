import { hashJson } from "@/lib/base/json/hash";
import type { JsonObject } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import type { Tx } from "@/lib/db/write";
import type { AuditAction } from "./actions";
import type { Actor, Target } from "./view";

export const SYSTEM: Actor = { type: "system", id: null, name: "Holdpoint" };
export const COMMAND_LINE: Actor = { type: "cli", id: null, name: "command line" };
export const FIRST_PREV_HASH = "0".repeat(64);

export function keyActor(key: { id: number; name: string }): Actor {
  return { type: "key", id: key.id, name: key.name };
}

export function targetText({ type, id, name }: Target): string {
  return [type, id, name].join(" ").toLowerCase();
}

/** Adds the next link of the workspace's chain, to commit with the change that it records. */
export function audit(
  tx: Tx,
  actor: Actor,
  action: AuditAction,
  target: Target,
  details: JsonObject = {},
): void {
  const { workspace, now } = tx;
  const seq = ++workspace.auditSeq;
  const prevHash = workspace.auditHash || FIRST_PREV_HASH;
  const at = now.toISOString();
  workspace.auditHash = hashJson({
    workspace_id: workspace.id,
    seq,
    at,
    action,
    actor,
    target,
    details,
    prev_hash: prevHash,
  });
  tx.insert("auditEntry", {
    workspaceId: workspace.id,
    seq,
    at: now,
    action,
    actorJson: stringifyJson(actor),
    targetJson: stringifyJson(target),
    detailsJson: stringifyJson(details),
    actorText: [actor.type, actor.name, actor.email].join(" ").toLowerCase(),
    targetText: targetText(target),
    prevHash,
    hash: workspace.auditHash,
  });
}
