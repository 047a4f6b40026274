import { hashJson } from "@/lib/base/json/hash";
import type { Key } from "@/lib/db/client";
import { evaluate } from "@/lib/engine/evaluate";
import type { Facts, Judgement } from "@/lib/engine/types";
import { rejectionKey, repeatKey, type CallIdentity } from "@/lib/features/approvals/match-keys";
import { policyInForce, type PolicySet } from "@/lib/features/policies/in-force";
import type { GateCall } from "./call";
import { holdTestCall } from "./test-policy";

/** A call as the policy judged it, before any approval is looked at. */
export interface JudgedCall {
  call: GateCall;
  identity: CallIdentity;
  judgement: Judgement;
  /** Judges again once the spend is known. Null unless the policy has a cost cap. */
  withSpend: ((facts: Facts) => Judgement) | null;
  /** Where its open approval, and a rejection of it, would be found. Made only when they can matter. */
  matchKeys: { repeat: string; rejection: string } | null;
}

export function judgeByPolicy(key: Key, policies: PolicySet, call: GateCall, mayClaim: boolean): JudgedCall {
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
  const judge = (facts: Facts): Judgement => {
    const judgement = evaluate(policy, call, { ...facts, skill });
    return key.builtIn && judgement.verdict !== "pending_approval" ? holdTestCall(call) : judgement;
  };
  const judgement = judge({ spentCents: 0 });
  const matchKeys =
    mayClaim || policy?.hasCaps || judgement.verdict === "pending_approval"
      ? { repeat: repeatKey(identity, call.callId), rejection: rejectionKey(identity) }
      : null;
  return { call, identity, judgement, withSpend: policy?.hasCaps ? judge : null, matchKeys };
}
