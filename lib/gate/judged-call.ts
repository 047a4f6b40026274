import { hashJson } from "@/lib/base/json/hash";
import type { Key } from "@/lib/db/client";
import { Budget } from "@/lib/engine/budget";
import { evaluate, evaluateBeforeSpend, type Spending } from "@/lib/engine/evaluate";
import { showBudgets, showCall } from "@/lib/engine/shown-args";
import type { Judgement } from "@/lib/engine/types";
import { rejectionKey, repeatKey, type CallIdentity } from "@/lib/features/approvals/match-keys";
import { policyInForce, type PolicySet } from "@/lib/features/policies/in-force";
import type { GateCall } from "./call";
import { holdTestCall } from "./test-policy";

/** A call as the policy judged it, before any approval is looked at. */
export interface JudgedCall {
  call: GateCall;
  identity: CallIdentity;
  judgement: Judgement;
  /** The judgement once the spend is known, which costs no more work. Null unless the policy has a cost cap. */
  withSpend: ((spending: Spending) => Judgement) | null;
  metWorkLimit: boolean;
  /** Where its open approval, and a rejection of it, would be found. Made only when they can matter. */
  matchKeys: { repeat: string; rejection: string } | null;
}

/** Does all the work that grows with a call's arguments, so that none is left for when the workspace is locked. */
export function judgeByPolicy(
  key: Key,
  policies: PolicySet,
  call: GateCall,
  { mayClaim, shares }: { mayClaim: boolean; shares: number },
): JudgedCall {
  const { toolName, skillName, conversationId, agentRunId } = call;
  const identity = {
    keyId: key.id,
    toolName,
    skillName,
    argsHash: hashJson(call.args),
    conversationId,
    agentRunId,
  };
  const policy = policyInForce(policies, key.policyId)?.compiled() ?? null;
  const skill = skillName === null ? undefined : policies.skills.get(skillName);
  const budget = new Budget(call.args, "verdict", shares);
  const orTestHold = (judgement: Judgement): Judgement =>
    key.builtIn && judgement.verdict !== "pending_approval" ? holdTestCall(call) : judgement;
  const bySpend = policy?.hasCaps ? evaluateBeforeSpend(policy, call, { skill }, budget) : null;
  const judgement = orTestHold(bySpend ? bySpend({}) : evaluate(policy, call, { skill }, budget));
  let metWorkLimit = budget.wasMet;
  if (judgement.verdict === "pending_approval") {
    const budgets = showBudgets(call.args, shares);
    // Remembered, for when the hold is stored.
    showCall(call, judgement, judgement.hold.showArgs, budgets);
    metWorkLimit ||= budgets.values.wasMet || budgets.matches.wasMet;
  }
  const withSpend = bySpend && ((spending: Spending): Judgement => orTestHold(bySpend(spending)));
  const matchKeys =
    mayClaim || policy?.hasCaps || judgement.verdict === "pending_approval"
      ? { repeat: repeatKey(identity, call.callId), rejection: rejectionKey(identity) }
      : null;
  return { call, identity, judgement, withSpend, metWorkLimit, matchKeys };
}
