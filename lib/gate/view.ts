import type { State } from "@/lib/approvals/record";
import { approvalUrl } from "@/lib/approvals/view";
import type { ReasonCode, Verdict } from "@/lib/engine/types";
import type { JsonValue } from "@/lib/json/value";
import type { Ruling } from "./ruling";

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

export function verdictView(ruling: Ruling, requestId: string): VerdictView {
  const { policy, rule, approval } = ruling;
  return {
    verdict: ruling.verdict,
    reason_code: ruling.reasonCode,
    reason: ruling.reason,
    request_id: requestId,
    policy_id: policy?.id ?? null,
    policy_name: policy?.name ?? null,
    rule_id: rule?.id ?? null,
    rule_label: rule?.label ?? null,
    approval_id: approval && approval.id,
    approval_state: approval && (approval.state as State),
    approval_url: approval && approvalUrl(approval.id),
    previous_approval_id: ruling.previousApprovalId,
    arguments: ruling.verdict === "sanitize" ? ruling.sanitized : undefined,
  };
}
