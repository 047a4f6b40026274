import type { JsonObject } from "@/lib/base/json/value";
import type { Approval as Row } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import type { AuditAction } from "@/lib/features/audit/actions";
import { audit } from "@/lib/features/audit/record";
import type { Actor } from "@/lib/features/audit/view";
import type { Vote } from "./votes";

/** An approval's row. One that is being made has no `seq` until it commits. */
export type ApprovalRow = Omit<Row, "seq">;
export type Approval = ApprovalRow & { votes: Vote[] };

export const STATES = ["pending", "approved", "rejected", "expired"] as const;
export type State = (typeof STATES)[number];
export const ENDED_REASONS = ["timeout", "withdrawn", "key_revoked", "restored"] as const;
export type EndedReason = (typeof ENDED_REASONS)[number];

export function isOverdue(approval: ApprovalRow, now: Date): boolean {
  return approval.state === "pending" && approval.expiresAt <= now;
}

export function isPending(approval: ApprovalRow, now: Date): boolean {
  return approval.state === "pending" && approval.expiresAt > now;
}

export function isClaimable({ state, claimedAt, endedReason, useBy }: ApprovalRow, now: Date): boolean {
  return state === "approved" && !claimedAt && !endedReason && useBy !== null && useBy > now;
}

/** A grant would act for the rule as it is now, which must be the one that the reviewer sees. */
export function isGrantable(
  { grantable, ruleId, ruleVersion }: ApprovalRow,
  ruleVersions: Map<number, number>,
): boolean {
  return grantable && ruleId !== null && ruleVersions.get(ruleId) === ruleVersion;
}

/** Audits a step in an approval's life and wakes whoever waits on it. The entry can be read without the approval. */
export function recordStep(
  tx: Tx,
  actor: Actor,
  action: AuditAction,
  approval: ApprovalRow,
  details: JsonObject,
): void {
  const target = { type: "approval", id: approval.id, name: approval.toolName };
  audit(tx, actor, action, target, {
    tool_name: approval.toolName,
    args_hash: approval.argsHash,
    key_id: approval.keyId,
    key_name: approval.keyName,
    policy_id: approval.policyId,
    policy_name: approval.policyName,
    rule_id: approval.ruleId,
    rule_label: approval.ruleLabel,
    held_because: approval.heldBecause,
    ...(approval.editedJson !== null && {
      edited_paths: JSON.parse(approval.editedJson) as string[],
      edited_args_hash: approval.editedArgsHash,
    }),
    ...details,
  });
  tx.notify("approvals", approval.id);
}
