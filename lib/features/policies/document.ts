import { z } from "zod";
import { nameField } from "@/lib/base/wire/fields";
import { ruleSchema, showArgsSchema, type RuleDefinition } from "@/lib/engine/rule-schema";
import type { PolicySource } from "@/lib/engine/types";

const MAX_RULES = 5000;

export const policyFieldsSchema = z.strictObject({
  name: nameField,
  enabled: z.boolean(),
  is_default: z.boolean(),
  default_verdict: z.enum(["allow", "audit", "deny", "pending_approval"]),
  shadow_mode: z.boolean(),
  protected: z.boolean(),
  show_args: showArgsSchema,
});
export type PolicyFields = z.output<typeof policyFieldsSchema>;

export const POLICY_DEFAULTS: Omit<PolicyFields, "name"> = {
  enabled: true,
  is_default: false,
  default_verdict: "audit",
  shadow_mode: false,
  protected: false,
  show_args: [],
};

/** A whole policy. Rules of equal priority run in the order listed. */
export type PolicyDocument = PolicyFields & { rules: RuleDefinition[] };

export const policyDocumentFields = policyFieldsSchema
  .partial()
  .extend({ name: nameField, rules: z.array(ruleSchema).max(MAX_RULES).optional() });

export const policyDocumentSchema = policyDocumentFields.transform((given): PolicyDocument => ({
  ...POLICY_DEFAULTS,
  rules: [],
  ...given,
}));

/** For judging offline. A rule's id is its place in the list, from 1. */
export function sourceOf({ rules, ...fields }: PolicyDocument): PolicySource {
  return { id: 1, ...fields, rules: rules.map((definition, index) => ({ id: index + 1, definition })) };
}
