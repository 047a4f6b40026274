import { rejectionKey, repeatKey, type Situation } from "@/lib/approvals/match-keys";
import type { Key } from "@/lib/db/client";
import { evaluate } from "@/lib/engine/evaluate";
import type { Judgement } from "@/lib/engine/types";
import { hashJson } from "@/lib/json/hash";
import { policyInForce, type PolicySet } from "@/lib/policies/in-force";
import type { GateCall } from "./call";
import { holdTestCall } from "./test-policy";

/** A call as the policy judged it, before any approval is looked at. */
export interface Case {
  call: GateCall;
  situation: Situation;
  judgement: Judgement;
  /** Where its open approval, and a rejection of it, would be found. Made only when they can matter. */
  matchKeys: { repeat: string; rejection: string } | null;
}

export function openCase(key: Key, policies: PolicySet, call: GateCall, hasHeader: boolean): Case {
  const { toolName, skillName, conversationId, agentRunId } = call;
  const situation = {
    keyId: key.id,
    toolName,
    skillName,
    argsHash: hashJson(call.args),
    conversationId,
    agentRunId,
  };
  let judgement = evaluate(policyInForce(policies, key.policyId)?.compiled() ?? null, call);
  if (key.builtIn && judgement.verdict !== "pending_approval") judgement = holdTestCall(call);
  const matchKeys =
    hasHeader || judgement.verdict === "pending_approval"
      ? { repeat: repeatKey(situation, call.callId), rejection: rejectionKey(situation) }
      : null;
  return { call, situation, judgement, matchKeys };
}
