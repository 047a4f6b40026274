import type { RuleDefinition, RuleVerdict } from "./rule-schema";

export interface NumberedRule {
  id: number;
  definition: RuleDefinition;
}

/** Whether a verdict stops calls, and so fires on what it cannot read. */
export const STOPS: Record<RuleVerdict, boolean> = {
  allow: false,
  audit: false,
  sanitize: true,
  pending_approval: true,
  cap_cost: true,
  deny: true,
};

export const STRICTNESS: Record<RuleVerdict, number> = {
  allow: 0,
  audit: 1,
  sanitize: 2,
  pending_approval: 3,
  cap_cost: 4,
  deny: 4,
};

export function runOrder(left: NumberedRule, right: NumberedRule): number {
  return left.definition.priority - right.definition.priority || left.id - right.id;
}
