import { z } from "zod";
import { approvalUrl } from "@/lib/base/runtime/approval-url";
import { isoOrNull } from "@/lib/base/wire/time";
import { clauseResultSchema, type ClauseResult } from "@/lib/engine/clause-schema";
import { demandSchema } from "@/lib/engine/demand-schema";
import { editSchema } from "@/lib/engine/edits";
import { recalledSchema } from "@/lib/engine/recalled-schema";
import { shownArgSchema } from "@/lib/engine/shown-args-schema";
import { grantStatusSchema } from "@/lib/features/grants/view";
import { approvalsRequired, demandsOf } from "./demands";
import { deniedRetryOf, deniedRetrySchema } from "./denied-retry";
import { editedPathsOf, maskedEdits, offeredPaths } from "./edits";
import { leadUpSchema } from "./lead-up-schema";
import { outcomeOf, outcomeViewSchema } from "./outcome";
import { ENDED_REASONS, isClaimable, STATES, type Approval, type EndedReason, type State } from "./record";
import type { Shown } from "./shown-args";
import { holdStepSchema } from "./steps";
import { voterSchema, voteSchema, type Vote } from "./votes";

const agentVoterSchema = voterSchema.omit({ email: true });

export const agentApprovalViewSchema = z
  .object({
    id: z.string(),
    state: z.enum(STATES),
    source: z.string().describe("The way in by which the call came."),
    tool_name: z.string(),
    args_hash: z.string(),
    held_because: z.string(),
    matched_clauses: z.array(clauseResultSchema),
    policy_id: z.int().nullable(),
    policy_name: z.string().nullable(),
    rule_id: z.int().nullable(),
    rule_label: z.string().nullable(),
    rule_changed: z.boolean().describe("The rule was edited or deleted after it held the call."),
    request_id: z.string(),
    conversation_id: z.string().nullable(),
    agent_run_id: z.string().nullable(),
    agent_id: z.string().nullable(),
    skill_name: z.string().nullable(),
    created_at: z.iso.datetime(),
    expires_at: z.iso.datetime(),
    decided_at: z.iso.datetime().nullable(),
    decided_by: agentVoterSchema.nullable(),
    decided_via: voteSchema.shape.via.nullable(),
    decision_reason: z.string().nullable(),
    use_by: z.iso.datetime().nullable().describe("When an approval that has not been claimed stops working."),
    claimed_at: z.iso.datetime().nullable(),
    claimable: z.boolean(),
    approvals_required: z.int(),
    votes: z.array(voteSchema.extend({ by: agentVoterSchema })),
    shown_args: z.array(shownArgSchema).nullable(),
    shown_context: z
      .array(shownArgSchema)
      .nullable()
      .describe("The call's context, which is the agent's word."),
    editable_args: z.array(z.string()).describe("The paths that a reviewer may change now."),
    edited_paths: z
      .array(z.string())
      .describe("The paths that a reviewer changed. With any, only the edited call can run."),
    edits: z
      .array(editSchema)
      .nullable()
      .describe("The changes. They are given, masked and erased like `shown_args`."),
    edited_args_hash: z
      .string()
      .nullable()
      .describe("Known from the claim, or sooner if every argument is shown."),
    denied_retry: deniedRetrySchema
      .nullable()
      .describe("Why the agent's retry was last denied, unless a later one has claimed the approval."),
    outcome: outcomeViewSchema.nullable(),
    key_id: z.int(),
    url: z.string().describe("Its page in the console."),
    ended_reason: z.enum(ENDED_REASONS).nullable(),
    previous_approval_id: z.string().nullable(),
  })
  .meta({ id: "AgentApproval" });
export type AgentApprovalView = z.infer<typeof agentApprovalViewSchema>;

/** The votes with their emails, which agents and webhooks are not given. */
const decidersSchema = z.object({ votes: z.array(voteSchema), decided_by: voterSchema.nullable() });
type Deciders = z.infer<typeof decidersSchema>;

const teamApprovalViewSchema = agentApprovalViewSchema.extend(decidersSchema.shape);
export type TeamApprovalView = z.infer<typeof teamApprovalViewSchema>;

/** What members get. */
export const approvalViewSchema = teamApprovalViewSchema
  .extend({
    key_name: z.string(),
    justification: z.string().nullable().describe("The agent's own words."),
    notes: z.string().nullable().describe("The rule's notes for reviewers."),
    last_asked_at: z.iso.datetime().describe("When the agent last polled or retried."),
    is_test: z.boolean(),
    may_have_run: z
      .boolean()
      .describe(
        "The same call was let through on an earlier approval. A reviewer gets its id only if it is theirs.",
      ),
    shown_args_erased: z.boolean().describe("Also of the context and of what was recalled."),
    recalled: recalledSchema
      .nullable()
      .describe("The totals and earlier calls, as they were when it was held."),
    lead_up: leadUpSchema.optional().describe("Given if asked for, to members who may read events."),
    demands: z.array(demandSchema),
    steps: z
      .array(holdStepSchema)
      .describe("Its escalations and reminder, in order: those taken, then those to come."),
    lapsed_voters: z
      .array(z.int())
      .describe("The members whose votes no longer count, having lost their role or group."),
    cannot_approve: z.string().nullable().describe("Why the reader may not approve it, or null."),
    voted: z.boolean().describe("The reader has voted on it, and voting again would change nothing."),
    grantable: z.boolean(),
    notified_at: z.iso
      .datetime()
      .nullable()
      .optional()
      .describe("When a webhook first told of the hold. Given for a single approval, not in lists."),
    grant: grantStatusSchema
      .nullable()
      .optional()
      .describe("The grant that was made with it. Given for a single approval, not in lists."),
  })
  .meta({ id: "Approval" });
export type ApprovalView = z.infer<typeof approvalViewSchema>;

export const briefQuery = z.object({
  brief: z.stringbool().optional().describe("Leaves `matched_clauses` empty. A rule's lists can be long."),
  lead_up: z
    .stringbool()
    .optional()
    .describe("Adds `lead_up`: the run's last calls and the rule's recent holds."),
});
export type BriefQuery = z.output<typeof briefQuery>;

const resolved = {
  already_resolved: z.boolean().describe("It had already ended, and this request changed nothing."),
};
export const decidedSchema = approvalViewSchema
  .extend(resolved)
  .extend({
    edits_applied: z
      .boolean()
      .optional()
      .describe("If edits were sent: whether the approval has just these."),
  })
  .meta({ id: "DecidedApproval" });
export const decidedByCallbackSchema = agentApprovalViewSchema
  .extend(resolved)
  .meta({ id: "DecidedAgentApproval" });

/** The vote that settled the approval. */
export function decisionOf(approval: Approval): Vote | undefined {
  return approval.decidedAt ? approval.votes.at(-1) : undefined;
}

export function decidersView(approval: Approval): Deciders {
  return { votes: approval.votes, decided_by: decisionOf(approval)?.by ?? null };
}

export interface ViewContext {
  now: Date;
  ruleVersions: Map<number, number>;
  /** Only those that this reader may see. */
  shownArgs: Map<string, Shown>;
  /** Only where the reader wants them. */
  clauses: Map<string, ClauseResult[]>;
}

export function approvalView(
  approval: Approval,
  { now, ruleVersions, shownArgs, clauses }: ViewContext,
): AgentApprovalView {
  const votes = approval.votes.map((vote) => ({
    ...vote,
    by: { member_id: vote.by.member_id, name: vote.by.name },
  }));
  const decision = approval.decidedAt ? votes.at(-1) : undefined;
  return {
    id: approval.id,
    state: approval.state as State,
    source: approval.source,
    tool_name: approval.toolName,
    args_hash: approval.argsHash,
    held_because: approval.heldBecause,
    matched_clauses: clauses.get(approval.id) ?? [],
    policy_id: approval.policyId,
    policy_name: approval.policyName,
    rule_id: approval.ruleId,
    rule_label: approval.ruleLabel,
    rule_changed: approval.ruleId !== null && ruleVersions.get(approval.ruleId) !== approval.ruleVersion,
    request_id: approval.requestId,
    conversation_id: approval.conversationId,
    agent_run_id: approval.agentRunId,
    agent_id: approval.agentId,
    skill_name: approval.skillName,
    created_at: approval.createdAt.toISOString(),
    expires_at: approval.expiresAt.toISOString(),
    decided_at: isoOrNull(approval.decidedAt),
    decided_by: decision?.by ?? null,
    decided_via: decision?.via ?? null,
    decision_reason: decision?.reason ?? null,
    use_by: isoOrNull(approval.useBy),
    claimed_at: isoOrNull(approval.claimedAt),
    claimable: isClaimable(approval, now),
    approvals_required: approvalsRequired(demandsOf(approval)),
    votes,
    shown_args: shownArgs.get(approval.id)?.args ?? null,
    shown_context: shownArgs.get(approval.id)?.context ?? null,
    editable_args: offeredPaths(approval, shownArgs.get(approval.id)?.args ?? null),
    edited_paths: editedPathsOf(approval),
    edits: maskedEdits(shownArgs.get(approval.id)?.edits ?? null),
    edited_args_hash: approval.editedArgsHash,
    denied_retry: deniedRetryOf(approval),
    outcome: outcomeOf(approval),
    key_id: approval.keyId,
    url: approvalUrl(approval.id),
    ended_reason: approval.endedReason as EndedReason | null,
    previous_approval_id: approval.previousApprovalId,
  };
}
