import { Budget } from "@/lib/engine/budget";
import { compile } from "@/lib/engine/compile";
import { reasonForAgent } from "@/lib/engine/explain";
import type { RuleDefinition } from "@/lib/engine/rule-schema";
import { missingPaths, showBudgets, showCall, showContext } from "@/lib/engine/shown-args";
import { trace } from "@/lib/engine/trace";
import type { Call, Judgement, PolicySource } from "@/lib/engine/types";
import { insertRule, type Position } from "./arrange";
import { Sequence, type TriedCall } from "./trial-sequence";
import type { CardPreview, TrialView } from "./trial-schema";
import type { StoredRule } from "./view";

/** The highest id, so that a new draft runs where it will once saved: last among rules of its priority. */
export const DRAFT_RULE_ID = 2 ** 31 - 1;

interface Draft {
  /** The rule that it stands in for, if it is an edit. */
  rule_id?: number | null;
  rule: RuleDefinition;
  /** Where a new rule is to go. Without it, the rule's priority decides. */
  position?: Position;
}

export function withDraft(rules: StoredRule[], { rule_id: id, rule, position }: Draft): StoredRule[] {
  if (id || !position) {
    return [...rules.filter((each) => each.id !== id), { id: id ?? DRAFT_RULE_ID, definition: rule }];
  }
  const { added, changed } = insertRule(rules, rule, position);
  return [
    ...changed.map(({ rule: stored, definition }) => ({ id: stored.id, definition })),
    ...added.map((definition) => ({ id: DRAFT_RULE_ID, definition })),
  ];
}

function previewCard(judgement: Judgement, call: Call, shares: number): CardPreview | null {
  if (judgement.verdict !== "pending_approval") return null;
  const { heldBecause, notes, showArgs, demands, escalation, namings } = judgement.hold;
  const budgets = showBudgets(call.args, shares);
  return {
    tool_name: call.toolName,
    held_because: heldBecause,
    notes,
    shown_args: showArgs.length > 0 ? showCall(call, judgement, showArgs, budgets) : null,
    missing_paths: missingPaths(judgement.sanitized ?? call.args, showArgs),
    shown_context: showContext(call),
    recalled: judgement.recalled ?? null,
    demands,
    escalation,
    open_to_reviewer_role: namings.length > 0,
  };
}

/** Plays the calls in order, and explains the one in the middle. */
export function runTrial(
  source: Omit<PolicySource, "rules"> & { rules: StoredRule[] },
  draft: Draft | null,
  { earlier, tried, later }: { earlier: TriedCall[]; tried: TriedCall; later: TriedCall[] },
): TrialView {
  const policy = compile({ ...source, rules: draft ? withDraft(source.rules, draft) : source.rules });
  const shares = earlier.length + 1 + later.length;
  const sequence = new Sequence(policy, shares);
  const before = earlier.map((each) => sequence.play(each));

  const { call } = tried;
  const budget = new Budget(call.args, "verdict", shares);
  const { judgement, enforced, rules } = trace(policy, call, sequence.factsOf(tried), budget);
  return {
    verdict: judgement.verdict,
    reason_code: judgement.reasonCode,
    reason: judgement.reason,
    reason_for_agent: reasonForAgent(judgement),
    held_because: judgement.verdict === "pending_approval" ? judgement.hold.heldBecause : null,
    rule_id: judgement.rule?.id ?? null,
    rule_label: judgement.rule?.label ?? null,
    arguments: judgement.sanitized,
    rules,
    card: previewCard(enforced, call, shares),
    sequence: [...before, sequence.play(tried, judgement), ...later.map((each) => sequence.play(each))],
  };
}
