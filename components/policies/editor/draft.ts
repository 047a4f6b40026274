import { hasDemands } from "@/lib/engine/hold-terms";
import { ruleSchema, type RuleDefinition } from "@/lib/engine/rule-schema";
import { isJsonObject, type JsonObject, type JsonValue } from "@/lib/json/value";
import { canonicalJson } from "@/lib/json/write";
import type { RuleView } from "@/lib/policies/view";
import { fieldName } from "../wording";
import { readJson } from "./json-text";

export type Checked = { rule?: RuleDefinition; problem?: string };

export const BLANK_RULE: RuleDefinition = { ...ruleSchema.parse({ verdict: "pending_approval" }), label: "" };

export function definitionOf(view: RuleView): RuleDefinition {
  const { id, policy_id, version, created_at, updated_at, args_match_json, ...definition } = view;
  return { ...BLANK_RULE, ...definition };
}

/** A name that the server made up is left empty, so that it follows the verdict and the tool. */
export function draftOf(rule: RuleDefinition): RuleDefinition {
  return ruleSchema.safeParse({ ...rule, label: "" }).data?.label === rule.label
    ? { ...rule, label: "" }
    : rule;
}

const ANY_APPROVER = { approvals_required: 1, reviewers: [], forbid_self_review: false, allow_grants: false };

/** Drops what the form keeps for a choice that no longer applies. */
export function fieldsOf(draft: RuleDefinition): JsonObject {
  return {
    ...draft,
    allow_grants: draft.allow_grants && !hasDemands(draft),
    ...(draft.verdict !== "pending_approval" && ANY_APPROVER),
    sanitize: draft.verdict === "sanitize" ? draft.sanitize : null,
    cap_cost_cents: draft.verdict === "cap_cost" ? draft.cap_cost_cents : null,
  };
}

function check(fields: JsonObject, name: (path: PropertyKey[]) => string): Checked {
  const { data, error } = ruleSchema.safeParse(fields);
  const issue = error?.issues[0];
  return issue ? { problem: `${name(issue.path) || "Rule"}: ${issue.message}` } : { rule: data };
}

export function checkForm(draft: RuleDefinition): Checked {
  for (const [index, { path, op, value }] of draft.args_match.clauses.entries()) {
    if (!path) return { problem: `Condition ${index + 1}: name an argument.` };
    if (value === null && op !== "exists") return { problem: `Condition ${index + 1}: give a value.` };
  }
  return check(fieldsOf(draft), ([field = "", , index]) =>
    field === "args_match" && typeof index === "number" ? `Condition ${index + 1}` : fieldName(String(field)),
  );
}

/** Takes a rule as the API reads or writes it. */
export function checkJson(text: string): Checked {
  const { value, problem } = readJson(text);
  if (!isJsonObject(value)) return { problem: `This is ${problem ?? "not a rule: paste one JSON object."}` };
  const { id, policy_id, version, created_at, updated_at, ...fields } = value;
  return check(fields, (path) => path.join("."));
}

/** The fields of `rule` whose values are not those of `other`. */
export function differing(rule: JsonObject, other: JsonObject): JsonObject {
  const text = (value: JsonValue = null): string => canonicalJson(value);
  return Object.fromEntries(
    Object.entries(rule).filter(([field, value]) => text(value) !== text(other[field])),
  );
}
