import { parseJson } from "@/lib/base/json/parse";
import { config } from "@/lib/base/runtime/config";
import { isoOrNull } from "@/lib/base/wire/time";
import type { ShownArg } from "@/lib/engine/shown-args";
import type { ClauseResult, Demand } from "@/lib/engine/types";
import type { GrantStatus } from "@/lib/features/grants/view";
import { approvalsRequired, demandsOf } from "./demands";
import { outcomeOf, type Outcome } from "./outcome";
import { isClaimable, type Approval, type EndedReason, type State } from "./record";
import type { Vote } from "./votes";

type Voter = { member_id: number | null; name: string | null };

export type AgentApprovalView = {
  id: string;
  state: State;
  source: string;
  tool_name: string;
  args_hash: string;
  held_because: string;
  matched_clauses: ClauseResult[];
  policy_id: number | null;
  policy_name: string | null;
  rule_id: number | null;
  rule_label: string | null;
  rule_changed: boolean;
  request_id: string;
  conversation_id: string | null;
  agent_run_id: string | null;
  agent_id: string | null;
  skill_name: string | null;
  created_at: string;
  expires_at: string;
  decided_at: string | null;
  decided_by: Voter | null;
  decided_via: Vote["via"] | null;
  decision_reason: string | null;
  use_by: string | null;
  claimed_at: string | null;
  claimable: boolean;
  approvals_required: number;
  votes: (Omit<Vote, "by"> & { by: Voter })[];
  shown_args: ShownArg[] | null;
  outcome: Outcome | null;
  key_id: number;
  url: string;
  ended_reason: EndedReason | null;
  previous_approval_id: string | null;
};

/** The votes with their emails, which agents and webhooks are not given. */
type Deciders = { votes: Vote[]; decided_by: Vote["by"] | null };

export type TeamApprovalView = Omit<AgentApprovalView, keyof Deciders> & Deciders;

/** What members get. */
export type ApprovalView = TeamApprovalView & {
  key_name: string;
  justification: string | null;
  notes: string | null;
  last_asked_at: string;
  is_test: boolean;
  shown_args_erased: boolean;
  demands: Demand[];
  /** The members whose votes no longer count, having been removed or demoted. */
  lapsed_voters: number[];
  /** Why the reader may not approve it, or null. */
  cannot_approve: string | null;
  voted: boolean;
  grantable: boolean;
  /** When a webhook first told of the hold. Given for a single approval, not in lists. */
  notified_at?: string | null;
  /** The grant that was made with it. Not in lists either. */
  grant?: GrantStatus | null;
};

export function approvalUrl(id: string): string {
  return `${config().url}/approvals/${id}`;
}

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
  shownArgs: Map<string, ShownArg[]>;
}

export function approvalView(
  approval: Approval,
  { now, ruleVersions, shownArgs }: ViewContext,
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
    matched_clauses: parseJson(approval.clausesJson) as unknown as ClauseResult[],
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
    shown_args: shownArgs.get(approval.id) ?? null,
    outcome: outcomeOf(approval),
    key_id: approval.keyId,
    url: approvalUrl(approval.id),
    ended_reason: approval.endedReason as EndedReason | null,
    previous_approval_id: approval.previousApprovalId,
  };
}
