import { maskJson } from "@/lib/base/masking/mask";
import type { Edit } from "@/lib/engine/edits";
import { reasonForAgent } from "@/lib/engine/explain";
import { KnownArgs } from "@/lib/engine/known-args";
import { describeDemand } from "@/lib/engine/sentence";
import type { ShownArg } from "@/lib/engine/shown-args-schema";
import type { Judgement, ReasonCode } from "@/lib/engine/types";
import type { Approval, ApprovalRow } from "./record";

/** The paths that its rules let a reviewer change. Null if its caller accepts no edits. */
export function editablePathsOf({ editableJson }: Pick<ApprovalRow, "editableJson">): string[] | null {
  return editableJson === null ? null : (JSON.parse(editableJson) as string[]);
}

export function editedPathsOf({ editedJson }: Pick<ApprovalRow, "editedJson">): string[] {
  return editedJson === null ? [] : (JSON.parse(editedJson) as string[]);
}

export const isEdited = ({ editedJson }: Pick<ApprovalRow, "editedJson">): boolean => editedJson !== null;

/** The paths that may be changed now: nobody has voted, and each value is shown whole and unmasked. */
export function offeredPaths(approval: Approval, shown: ShownArg[] | null): string[] {
  const listed = approval.state === "pending" && approval.votes.length === 0 && editablePathsOf(approval);
  if (!listed || listed.length === 0) return [];
  const known = new KnownArgs(shown);
  return listed.filter((path) => known.editableAt(path) !== undefined);
}

/** A reviewer can type a credential too. */
export function maskedEdits(edits: Edit[] | null): Edit[] | null {
  return edits && edits.map((edit) => ({ ...edit, after: maskJson(edit.after).value }));
}

export interface Refusal {
  reasonCode: ReasonCode;
  reason: string;
}

/** Why an edited call may not run on its approval, or null. */
export function refusalOfEdited(judgement: Judgement, votesSuffice: boolean): Refusal | null {
  if (judgement.verdict === "deny") {
    const reason = `the call as edited is denied: ${reasonForAgent(judgement)}`;
    return { reasonCode: judgement.reasonCode, reason };
  }
  if (judgement.verdict !== "pending_approval" || votesSuffice) return null;
  const needs = judgement.hold.demands.map(describeDemand).join(", and ") || "another reviewer";
  return {
    reasonCode: "edits_lack_votes",
    reason: `the call as edited needs ${needs}, which this approval lacks: ${reasonForAgent(judgement)}`,
  };
}
