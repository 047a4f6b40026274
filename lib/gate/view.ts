import { z } from "zod";
import { jsonValueSchema } from "@/lib/base/json/schema";
import { REASON_CODES, VERDICTS } from "@/lib/engine/types";
import { STATES, type State } from "@/lib/features/approvals/record";
import { approvalUrl } from "@/lib/base/runtime/approval-url";
import type { CallVerdict } from "./verdict";

export const verdictViewSchema = z
  .object({
    verdict: z.enum(VERDICTS),
    reason_code: z.enum(REASON_CODES),
    reason: z.string(),
    request_id: z.string(),
    policy_id: z.int().nullable(),
    policy_name: z.string().nullable(),
    rule_id: z.int().nullable(),
    rule_label: z.string().nullable(),
    approval_id: z.string().nullable(),
    approval_state: z.enum(STATES).nullable(),
    approval_url: z.string().nullable(),
    previous_approval_id: z.string().nullable(),
    arguments: jsonValueSchema.optional().describe("On sanitize: the arguments to run the tool with."),
  })
  .meta({ id: "Verdict" });
export type VerdictView = z.infer<typeof verdictViewSchema>;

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
