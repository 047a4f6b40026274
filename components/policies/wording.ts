import { durationInWords } from "@/components/form/duration-field";
import { ruleName } from "@/components/ui/api-wording";
import type { Tone } from "@/components/ui/badge";
import { isJsonObject, type JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import type { SanitizePreset } from "@/lib/base/masking/sanitize-presets";
import type { ArgsMatch } from "@/lib/engine/args-match-schema";
import type { Clause } from "@/lib/engine/clause-schema";
import type { ClauseTree } from "@/lib/engine/clause-tree";
import { describeClause, describeClauses } from "@/lib/engine/describe";
import type { AfterEntry, Limit } from "@/lib/engine/memory-schema";
import { describeLimit, describeTotal } from "@/lib/engine/memory/wording";
import type { RuleDefinition, RuleVerdict } from "@/lib/engine/rule-schema";
import { describeSchedule } from "@/lib/engine/schedule";
import type { Schedule } from "@/lib/engine/schedule-schema";
import { describeCents, PRESET_PHRASES } from "@/lib/engine/sentence";
import type { SqlDialect } from "@/lib/engine/sql/kinds";
import type { PolicyFields } from "@/lib/features/policies/view";
import { writePath } from "./clause-text";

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

export const STAGE_NAMES: Record<RuleDefinition["stage"], string> = {
  "": "Any way",
  mcp: "The API or MCP",
  response: "The relay",
};

export const DIALECT_NAMES: Record<SqlDialect, string> = {
  postgresql: "PostgreSQL",
  mysql: "MySQL",
  sqlite: "SQLite",
};

const FIELD_NAMES: Record<string, string> = {
  label: "Name",
  tool_name_glob: "Tool",
  skill_name_glob: "Skill",
  after: "Earlier calls",
  agent_message: "Message for the agent",
  args_match: "Conditions",
  show_args: "Arguments shown",
  editable_args: "Arguments a reviewer may change",
  cap_cost_cents: "Cap",
  timeout_seconds: "Time to decide",
  use_seconds: "Time to claim",
  approvals_required: "Approvals needed",
  reviewer_groups: "Reviewer groups",
  forbid_self_review: "Forbid self-review",
  allow_grants: "Allow timed grants",
  stage: "Comes in by",
  sanitize: "Take out",
  notes: "Note for reviewers",
  rule_order: "Order",
  is_default: "Default policy",
};

export function fieldName(field: string): string {
  return FIELD_NAMES[field] ?? field.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
}

function clauseInWords(clause: Clause): string {
  const options = [clause.dialect && DIALECT_NAMES[clause.dialect], clause.required && "required"];
  const shown = options.filter(Boolean).join(", ");
  return describeClause(clause) + (shown && ` (${shown})`);
}

export function conditionsInWords(trees: ClauseTree[]): string {
  return describeClauses(trees, clauseInWords);
}

/** Unlike a rule's sentence it leaves no tool out, since that one may be what changed. */
function entryInWords({ tools, args_match }: AfterEntry): string {
  const conditions = conditionsInWords(args_match?.clauses ?? []);
  return `a call to ${tools.join(" or ")}${conditions && ` when ${conditions}`}`;
}

/** A draft's limit may lack a number. */
function limitInWords(limit: Limit): string {
  return [limit.above, limit.window_seconds].every(Number.isFinite)
    ? describeLimit(limit)
    : `${describeTotal(limit)} (unfinished)`;
}

/** The value of a rule's or a policy's field, or one item of it, as its form shows it. */
export function valueInWords(field: string, value: JsonValue = null): string {
  if (field === "stage") return STAGE_NAMES[(value ?? "") as RuleDefinition["stage"]];
  if (value === null || value === "") {
    if (field.endsWith("_glob") || field === "tools") return "any";
    return field.endsWith("_seconds") ? "the workspace's setting" : "none";
  }
  if (field === "tools" && Array.isArray(value)) return `${value.join(", ")} (ignoring case)`;
  if (field === "after") return ([value].flat() as AfterEntry[]).map(entryInWords).join(", and ") || "none";
  if (field === "limit" && isJsonObject(value)) return limitInWords(value as Limit);
  if (field === "schedule" && isJsonObject(value)) return describeSchedule(value as Schedule);
  if (Array.isArray(value)) return value.map((item) => valueInWords(field, item)).join(", ") || "none";
  if (field === "escalation" && isJsonObject(value))
    return `to ${String(value.group)} after ${durationInWords(value.after_seconds as number | null)}`;
  if (typeof value === "boolean") return value ? "on" : "off";
  if (typeof value === "number" && field.endsWith("_seconds")) return durationInWords(value);
  if (typeof value === "number" && field === "cap_cost_cents") return describeCents(value);
  if (isJsonObject(value) && field === "args_match" && Array.isArray(value.clauses)) {
    return conditionsInWords((value as ArgsMatch).clauses) || "none";
  }
  if (isJsonObject(value) && field === "sanitize") return valueInWords(field, Object.values(value).flat());
  if (typeof value !== "string") return stringifyJson(value);

  if (field === "verdict" || field === "default_verdict")
    return RULE_VERDICT_WORDS[value as RuleVerdict]?.name ?? value;
  if (field === "label" || field === "rule_order") return ruleName(value);
  if (field === "editable_args") return writePath(value);
  if (field === "show_args") return value === "$" ? "all" : writePath(value);
  return (field === "sanitize" && PRESET_PHRASES[value as SanitizePreset]) || value;
}
