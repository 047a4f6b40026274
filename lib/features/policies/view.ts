import { z } from "zod";
import { parseJson } from "@/lib/base/json/parse";
import { isJsonObject, type JsonObject } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import type { Policy, Rule, Skill } from "@/lib/db/client";
import { ruleDefinitionSchema, type RuleDefinition } from "@/lib/engine/rule-schema";
import { SKILL_MODES, type PolicySource, type SkillMode } from "@/lib/engine/types";
import { policyFieldsSchema, type PolicyFields } from "./document";

const stampsSchema = z.object({
  id: z.int(),
  version: z.int(),
  created_at: z.iso.datetime(),
  updated_at: z.iso.datetime(),
});
type Stamps = z.infer<typeof stampsSchema>;

export type { PolicyFields };

export const policyViewSchema = stampsSchema.extend(policyFieldsSchema.shape).meta({ id: "Policy" });
export type PolicyView = z.infer<typeof policyViewSchema>;

export const ruleViewSchema = stampsSchema
  .extend({
    policy_id: z.int(),
    ...ruleDefinitionSchema.shape,
    args_match_json: z.string().nullable().describe("The clauses again, as JSON text."),
  })
  .meta({ id: "Rule" });
export type RuleView = z.infer<typeof ruleViewSchema>;

function stamps({ id, version, createdAt, updatedAt }: Policy | Rule): Stamps {
  return { id, version, created_at: createdAt.toISOString(), updated_at: updatedAt.toISOString() };
}

export function policyFields(policy: Policy): PolicyFields {
  return {
    name: policy.name,
    enabled: policy.enabled,
    is_default: policy.isDefault,
    default_verdict: policy.defaultVerdict as PolicyFields["default_verdict"],
    shadow_mode: policy.shadowMode,
    protected: policy.isProtected,
    show_args: JSON.parse(policy.showArgsJson) as string[],
  };
}

export function policyView(policy: Policy): PolicyView {
  return { ...stamps(policy), ...policyFields(policy) };
}

/** Unreadable text gives an empty rule, which does not compile and so denies. */
export function ruleDefinition(rule: Pick<Rule, "definitionJson">): JsonObject {
  try {
    const definition = parseJson(rule.definitionJson);
    return isJsonObject(definition) ? definition : {};
  } catch {
    return {};
  }
}

export function ruleView(rule: Rule): RuleView {
  const definition = ruleDefinition(rule);
  const matchJson = definition.args_match ? stringifyJson(definition.args_match) : null;
  return {
    ...stamps(rule),
    policy_id: rule.policyId,
    ...(definition as RuleDefinition),
    args_match_json: matchJson,
  };
}

export function policySource(policy: Policy, rules: Rule[]): PolicySource {
  const stored = rules.map((rule) => ({ id: rule.id, definition: ruleDefinition(rule) }));
  return { id: policy.id, ...policyFields(policy), rules: stored };
}

export interface StoredRule {
  id: number;
  definition: RuleDefinition;
}

export function storedRule(rule: Pick<Rule, "id" | "definitionJson">): StoredRule {
  return { id: rule.id, definition: ruleDefinition(rule) as RuleDefinition };
}

export function inRunOrder(rules: Pick<Rule, "id" | "definitionJson">[]): StoredRule[] {
  return rules.map(storedRule).sort((a, b) => a.definition.priority - b.definition.priority || a.id - b.id);
}

export const skillViewSchema = z
  .object({ id: z.int(), name: z.string(), mode: z.enum(SKILL_MODES), show_args: z.array(z.string()) })
  .meta({ id: "Skill" });
export type SkillView = z.infer<typeof skillViewSchema>;

export function skillView({ id, name, mode, showArgsJson }: Skill): SkillView {
  return { id, name, mode: mode as SkillMode, show_args: JSON.parse(showArgsJson) as string[] };
}
