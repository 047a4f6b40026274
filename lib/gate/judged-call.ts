import { hashJson } from "@/lib/base/json/hash";
import type { Key } from "@/lib/db/client";
import { Budget } from "@/lib/engine/budget";
import type { Edit } from "@/lib/engine/edits";
import { evaluate } from "@/lib/engine/evaluate";
import { prepare, type Prepared } from "@/lib/engine/prepare";
import { showBudgets, showCall, showContext } from "@/lib/engine/shown-args";
import type { ShownArg } from "@/lib/engine/shown-args-schema";
import type { Judgement } from "@/lib/engine/types";
import { hashContext, rejectionKey, repeatKey, type CallIdentity } from "@/lib/features/approvals/match-keys";
import { trailOf, type Trail } from "@/lib/features/memory/ids";
import { policyInForce, type PolicySet } from "@/lib/features/policies/in-force";
import type { GateCall } from "./call";
import { asTestCall } from "./test-policy";

/** A call as the policy judged it, before any approval is looked at. */
export interface JudgedCall {
  call: GateCall;
  identity: CallIdentity;
  judgement: Judgement;
  /** The judgement once the spend and the earlier calls are known. Null if they cannot change it. */
  given: Prepared["given"] | null;
  hasCaps: boolean;
  /** What it needs from `limit` and `after`, and leaves for them. */
  trail: Trail | null;
  metWorkLimit: boolean;
  /** Where its open approval, and a rejection of it, would be found. Made only when they can matter. */
  matchKeys: { repeat: string; rejection: string } | null;
  /** Made only if it is held. */
  shownContext?: ShownArg[] | null;
  /** Set once it stands for an approval's edited call. Only `identity` and `matchKeys` are then the original's. */
  edited?: {
    approvalId: string;
    original: JudgedCall;
    /** Null if the edits are lost, or do not fit the call. */
    change: { edits: Edit[]; argsHash: string } | null;
  };
}

function matchKeysOf(identity: CallIdentity, { callId }: GateCall): JudgedCall["matchKeys"] {
  return { repeat: repeatKey(identity, callId), rejection: rejectionKey(identity) };
}

/** Does all the work that grows with a call's arguments, so that none is left for when the workspace is locked. */
export function judgeByPolicy(
  key: Key,
  policies: PolicySet,
  call: GateCall,
  { mayClaim, shares, now }: { mayClaim: boolean; shares: number; now: Date },
): JudgedCall {
  const { toolName, skillName, conversationId, agentRunId } = call;
  const identity = {
    keyId: key.id,
    toolName,
    skillName,
    argsHash: hashJson(call.args),
    contextHash: hashContext(call.context),
    conversationId,
    agentRunId,
  };
  const policy = policyInForce(policies, key.policyId)?.compiled() ?? null;
  const facts = { skill: skillName === null ? undefined : policies.skills.get(skillName), key, now };
  const budget = new Budget(call.args, "verdict", shares);
  const prepared = policy?.hasCaps || policy?.remembers ? prepare(policy, call, facts, budget) : null;
  const orTestHold = (judgement: Judgement): Judgement =>
    key.builtIn ? asTestCall(call, judgement) : judgement;

  const judged: JudgedCall = {
    call,
    identity,
    judgement: orTestHold(prepared?.judgement ?? evaluate(policy, call, facts, budget)),
    given: null,
    hasCaps: policy?.hasCaps ?? false,
    trail: prepared && trailOf(key, call, prepared.footprint),
    metWorkLimit: false,
    matchKeys: mayClaim ? matchKeysOf(identity, call) : null,
  };
  const finish = (judgement: Judgement): Judgement => {
    if (judgement.verdict === "pending_approval") {
      const budgets = showBudgets(call.args, shares);
      // Remembered, for when the hold is stored.
      showCall(call, judgement, judgement.hold.showArgs, budgets);
      judged.shownContext ??= showContext(call);
      judged.matchKeys ??= matchKeysOf(identity, call);
      judged.metWorkLimit ||= budgets.values.wasMet || budgets.matches.wasMet;
    }
    judged.metWorkLimit ||= budget.wasMet;
    return judgement;
  };
  finish(judged.judgement);
  if (prepared && (judged.hasCaps || judged.trail)) {
    judged.given = (late) => {
      const result = prepared.given(late);
      return typeof result === "function" ? () => finish(orTestHold(result())) : orTestHold(result);
    };
  }
  return judged;
}
