import type { JsonValue } from "@/lib/base/json/value";
import type { ReasonCode, Verdict } from "@/lib/engine/types";
import type { State } from "@/lib/features/approvals/record";
import { approvalUrl } from "@/lib/features/approvals/view";
import type { CallVerdict } from "./verdict";

export type VerdictView = {
  verdict: Verdict;
  reason_code: ReasonCode;
  reason: string;
  request_id: string;
  policy_id: number | null;
  policy_name: string | null;
  rule_id: number | null;
  rule_label: string | null;
  approval_id: string | null;
  approval_state: State | null;
  approval_url: string | null;
  previous_approval_id: string | null;
  /** On `sanitize`: the arguments to run the tool with. */
  arguments?: JsonValue;
};

export function verdictView(result: CallVerdict, requestId: string): VerdictView {
  const { policy, rule, approval } = result;
  return {
    verdict: result.verdict,
    reason_code: result.reasonCode,
    reason: result.reason,
    request_id: requestId,
    policy_id: policy?.id ?? null,
    policy_name: policy?.name ?? null,
    rule_id: rule?.id ?? null,
    rule_label: rule?.label ?? null,
    approval_id: approval && approval.id,
    approval_state: approval && (approval.state as State),
    approval_url: approval && approvalUrl(approval.id),
    previous_approval_id: result.previousApprovalId,
    arguments: result.verdict === "sanitize" ? result.sanitized : undefined,
  };
}
