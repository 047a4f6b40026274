import type { Edit } from "@/lib/engine/edits";
import { reasonForAgent } from "@/lib/engine/explain";
import type { Judgement, ReasonCode, Verdict } from "@/lib/engine/types";
import type { Approval } from "@/lib/features/approvals/record";
import { decisionOf } from "@/lib/features/approvals/view";
import type { JudgedCall } from "./judged-call";
import type { Step } from "./plan-step";

/** The gate's answer for one call. */
export interface CallVerdict extends Pick<Judgement, "reason" | "policy" | "rule" | "clauses" | "sanitized"> {
  verdict: Verdict;
  reasonCode: ReasonCode;
  approval: Approval | null;
  previousApprovalId: string | null;
  /** On the claim of an edited approval. */
  edits?: Edit[];
}

export function rejectionReason(approval: Approval): string {
  const why = decisionOf(approval)?.reason;
  return `rejected by a reviewer${why ? `: ${why}` : ""}`;
}

export function verdictOf({ call, judgement, edited }: JudgedCall, step: Step): CallVerdict {
  const { verdict, reasonCode, policy, rule, clauses, sanitized } = judgement;
  const { approval = null, previousApprovalId } = step;
  const asJudged = {
    verdict,
    reasonCode,
    reason: reasonForAgent(judgement),
    policy,
    rule,
    clauses,
    sanitized,
    approval,
    previousApprovalId,
  };
  switch (step.action) {
    case "pass":
    case "deny":
      return asJudged;
    case "hold":
    case "wait":
      return { ...asJudged, verdict: "pending_approval" };
    case "claim":
      if (edited?.change) {
        const { edits, argsHash } = edited.change;
        const paths = edits.map(({ path }) => path).join(", ");
        return {
          ...asJudged,
          verdict: "sanitize",
          sanitized: sanitized ?? call.args,
          reasonCode: "approved_with_edits",
          reason: `approved by a reviewer with edits to ${paths}; the edited arguments have the hash ${argsHash}`,
          edits,
        };
      }
      return {
        ...asJudged,
        verdict: sanitized === undefined ? "allow" : "sanitize",
        reasonCode: "approved",
        reason: "approved by a reviewer, for this one call",
      };
    case "withhold":
      return { ...asJudged, verdict: "deny", ...step.refusal };
    case "grant":
      return {
        ...asJudged,
        verdict: "allow",
        reasonCode: "granted",
        reason: `let through by timed grant ${step.grant.id}`,
      };
    case "refuse":
      return {
        ...asJudged,
        verdict: "deny",
        reasonCode: "approval_rejected",
        reason: rejectionReason(step.approval),
      };
  }
}
