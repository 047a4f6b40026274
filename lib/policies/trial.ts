import { compile } from "@/lib/engine/compile";
import type { RuleDefinition } from "@/lib/engine/rule-schema";
import { trace, type RuleTrace } from "@/lib/engine/trace";
import type { Call, Facts, PolicySource, ReasonCode, Verdict } from "@/lib/engine/types";
import type { JsonValue } from "@/lib/json/value";

/** The highest id, so that a new draft runs where it will once saved: last among rules of its priority. */
export const DRAFT_RULE_ID = 2 ** 31 - 1;

export type TrialView = {
  verdict: Verdict;
  reason_code: ReasonCode;
  reason: string;
  held_because: string | null;
  rule_id: number | null;
  rule_label: string | null;
  arguments?: JsonValue;
  rules: RuleTrace[];
};

interface Draft {
  /** The rule that it stands in for, if it is an edit. */
  rule_id?: number | null;
  rule: RuleDefinition;
}

export function runTrial(source: PolicySource, draft: Draft | null, call: Call, facts: Facts): TrialView {
  const id = draft?.rule_id ?? DRAFT_RULE_ID;
  const drafted = draft
    ? [...source.rules.filter((rule) => rule.id !== id), { id, definition: draft.rule }]
    : source.rules;
  const { judgement, rules } = trace(compile({ ...source, rules: drafted }), call, facts);
  return {
    verdict: judgement.verdict,
    reason_code: judgement.reasonCode,
    reason: judgement.reason,
    held_because: judgement.verdict === "pending_approval" ? judgement.hold.heldBecause : null,
    rule_id: judgement.rule?.id ?? null,
    rule_label: judgement.rule?.label ?? null,
    arguments: judgement.sanitized,
    rules,
  };
}
