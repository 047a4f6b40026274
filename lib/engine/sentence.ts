import type { SanitizePreset } from "@/lib/base/masking/sanitize-presets";
import type { Demand } from "./demand-schema";
import { describeClauses } from "./describe";
import type { EscalationStep } from "./group-schema";
import { hasDemands } from "./hold-terms";
import { describeAfter, describeLimit, describeWindow } from "./memory/wording";
import type { RuleDefinition } from "./rule-schema";
import { describeSchedule } from "./schedule";
import { describeTools } from "./tools";

export const PRESET_PHRASES: Record<SanitizePreset, string> = {
  aws_access_key: "AWS access keys",
  aws_secret_key: "AWS secret keys",
  anthropic_key: "Anthropic keys",
  openai_key: "OpenAI keys",
  bearer_token: "bearer tokens",
  github_token: "GitHub tokens",
  gitlab_token: "GitLab tokens",
  slack_token: "Slack tokens",
  stripe_key: "Stripe keys",
  google_key: "Google keys",
  npm_token: "npm tokens",
  pypi_token: "PyPI tokens",
  service_token: "other services' tokens",
  private_key: "private keys",
  jwt: "JWTs",
  secret_assignment: "values assigned to secret names",
  email: "email addresses",
  ssn_us: "US Social Security numbers",
  credit_card: "card numbers",
};

export const STAGE_PHRASES: Record<RuleDefinition["stage"], string> = {
  "": "",
  mcp: "through the API or the MCP gateway",
  response: "through the relay",
};

const list = new Intl.ListFormat("en-GB");
const choice = new Intl.ListFormat("en-GB", { type: "disjunction" });
const number = new Intl.NumberFormat("en-US", { maximumFractionDigits: 6 });

export function describeCents(cents: number | null): string {
  return `${number.format(cents ?? 0)} ${cents === 1 ? "cent" : "cents"}`;
}

function describeCalls(rule: RuleDefinition): string {
  const { skill_name_glob: skill, stage, args_match, schedule, after, limit } = rule;
  const tools = describeTools(rule);
  const clauses = describeClauses(args_match.clauses);
  const reach = [
    tools === "" || tools === "*" ? "calls to any tool" : `calls to ${tools}`,
    skill && `from the skill ${skill}`,
    STAGE_PHRASES[stage],
    clauses && `when ${clauses}`,
  ];
  const parts = [
    reach.filter(Boolean).join(" "),
    schedule && describeSchedule(schedule),
    after && describeAfter(after),
    limit && `if ${describeLimit(limit)}`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function describeNamed(emails: string[], groups: string[] = []): string[] {
  return [...emails, ...groups.map((group) => `the group ${group}`)];
}

/** Such as `2 approvals from a@example.com or the group finance, not counting the key's owner`. */
export function describeDemand(demand: Demand): string {
  const { approvals_required: count, reviewers, reviewer_groups: groups, forbid_self_review } = demand;
  const needsEach = reviewers.length === count && !groups?.length;
  const named = describeNamed(reviewers, groups);
  const from = named.length > 0 ? ` from ${(needsEach ? list : choice).format(named)}` : "";
  return `${count} ${count === 1 ? "approval" : "approvals"}${from}${forbid_self_review ? ", not counting the key's owner" : ""}`;
}

/** Such as `to the group finance after 15 min and to the group leads after 1 h`. */
export function describeEscalation(steps: EscalationStep[]): string {
  return list.format(
    steps.map((step) => `to the group ${step.group} after ${describeWindow(step.after_seconds)}`),
  );
}

/** A rule in words, such as `Hold calls to db.write when $.connection is "prod".` */
export function describeRule(rule: RuleDefinition): string {
  const calls = describeCalls(rule);
  switch (rule.verdict) {
    case "allow":
      return `Allow ${calls}.`;
    case "audit":
      return `Audit ${calls}.`;
    case "deny":
      return `Deny ${calls}.`;
    case "pending_approval":
      return `Hold ${calls}${hasDemands(rule) ? `, for ${describeDemand(rule)}` : ""}${rule.escalation ? `, escalating ${describeEscalation(rule.escalation)}` : ""}${rule.allow_grants ? ", with timed grants allowed" : ""}.${rule.editable_args ? ` A reviewer may change ${list.format(rule.editable_args)}.` : ""}`;
    case "cap_cost":
      return `Deny ${calls}, once the run's spend passes ${describeCents(rule.cap_cost_cents)}.`;
    case "sanitize": {
      const presets = rule.sanitize?.presets.map((preset) => PRESET_PHRASES[preset]) ?? [];
      const patterns = rule.sanitize?.patterns.map((pattern) => `/${pattern}/`) ?? [];
      return `Redact ${list.format([...presets, ...patterns])} in ${calls}.`;
    }
  }
}
