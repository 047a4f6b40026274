import type { Tone } from "@/components/ui/badge";
import type { RuleVerdict } from "@/lib/engine/rule-schema";
import type { PolicyFields } from "@/lib/policies/view";

export const RULE_VERDICT_WORDS: Record<RuleVerdict, { name: string; tone: Tone; hint: string }> = {
  pending_approval: { name: "Hold", tone: "warn", hint: "The call waits until a member approves it." },
  deny: { name: "Deny", tone: "bad", hint: "The call is refused, and nobody is asked." },
  allow: { name: "Allow", tone: "good", hint: "The call runs, and later rules are skipped." },
  audit: { name: "Audit", tone: "neutral", hint: "The call runs, marked as audited in Events." },
  sanitize: { name: "Sanitize", tone: "accent", hint: "The call runs with secrets taken out." },
  cap_cost: { name: "Cap cost", tone: "accent", hint: "Denies calls once a run has spent too much." },
};

export const DEFAULT_VERDICT_WORDS: Record<PolicyFields["default_verdict"], string> = {
  audit: "runs, and is audited",
  allow: "runs",
  pending_approval: "is held for approval",
  deny: "is denied",
};

const FIELD_NAMES: Record<string, string> = {
  label: "Name",
  tool_name_glob: "Tool",
  skill_name_glob: "Skill",
  args_match: "Conditions",
  show_args: "Arguments shown",
  cap_cost_cents: "Cap in cents",
  timeout_seconds: "Seconds to decide",
  use_seconds: "Seconds to claim",
  approvals_required: "Approvals needed",
  forbid_self_review: "Forbid self-review",
  allow_grants: "Allow timed grants",
  is_default: "Default policy",
};

export function fieldName(field: string): string {
  return FIELD_NAMES[field] ?? field.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
}
