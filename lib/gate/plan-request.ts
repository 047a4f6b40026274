import type { Tx } from "@/lib/db/write";
import type { Unfinished } from "@/lib/engine/prepare";
import type { LateFacts } from "@/lib/engine/types";
import { findGrant } from "@/lib/features/grants/use";
import type { AdmittedRequest, Batch } from "./batch";
import { editsToJudge } from "./edited-call";
import type { JudgedCall } from "./judged-call";
import { planStep, type Step } from "./plan-step";

export interface PlannedCall {
  judged: JudgedCall;
  step: Step;
}

/** Work that must not be done under the lock: a total has made another rule fire, or an approval has edits. */
export class WorkLeft {
  constructor(readonly unfinished: (() => unknown)[]) {}
}

/** A grant stands in only for a new hold: one that is pending stays, and a rejection beats it. */
async function orGranted(
  tx: Tx,
  { identity, judgement }: JudgedCall,
  step: Step,
  earlier: PlannedCall[],
): Promise<Step> {
  if (step.action !== "hold" || !step.terms.grantable || !judgement.rule) return step;
  const { keyId, toolName, skillName, conversationId } = identity;
  const takenEarlier = earlier.flatMap(({ step }) => (step.action === "grant" ? step.grant : []));
  const grant = await findGrant(
    tx,
    { keyId, toolName, skillName, conversationId, ruleId: judgement.rule.id },
    takenEarlier,
  );
  return grant ? { action: "grant", grant, previousApprovalId: step.previousApprovalId } : step;
}

/** What would become of each call of a request, given the spend, the earlier calls and the grants. It changes nothing. */
export async function planRequest(
  { tx, related, spend, memory }: Batch,
  request: AdmittedRequest,
): Promise<PlannedCall[] | WorkLeft> {
  const { key, judgedCalls, approvalIds, claimRepeats = false } = request;
  const planned: PlannedCall[] = [];
  const { cooldownSeconds } = tx.workspace;
  const context = {
    related,
    named: related.named(approvalIds),
    later: [...judgedCalls],
    claimRepeats,
    now: tx.now,
    cooldownSeconds,
    ownerEmail: key.ownerEmail,
  };
  const plan = async (asJudged: JudgedCall, late: LateFacts): Promise<PlannedCall | Unfinished> => {
    const judgement = asJudged.given?.(late) ?? asJudged.judgement;
    if (typeof judgement === "function") return judgement;
    const judged = asJudged.given ? { ...asJudged, judgement } : asJudged;
    const step = await orGranted(tx, judged, planStep(judged, context), planned);
    const claims = step.action === "claim" || step.action === "grant";
    return claims && judged.given && !late.claiming
      ? plan(asJudged, { ...late, claiming: true })
      : { judged, step };
  };

  const memoryOf = memory.inTurn(judgedCalls.flatMap(({ trail }) => trail ?? []));
  const unfinished: Unfinished[] = [];
  let costCents = 0;
  for (const judged of judgedCalls) {
    const { call, hasCaps, trail } = judged;
    context.later.shift();
    const judgeAgain = call.acceptsEdits && (await editsToJudge(tx, request, judged, context));
    if (judgeAgain) return new WorkLeft([judgeAgain]);
    costCents += call.costCents ?? 0;
    const spentCents = hasCaps ? await spend.total(key.id, call.agentRunId, costCents) : 0;
    const result = await plan(judged, { spentCents, memory: trail ? memoryOf(trail) : undefined });
    if (typeof result === "function") {
      unfinished.push(result);
      continue;
    }
    context.named = context.named.filter((approval) => approval !== result.step.approval);
    planned.push(result);
  }
  return unfinished.length > 0 ? new WorkLeft(unfinished) : planned;
}
