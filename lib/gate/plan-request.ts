import type { Tx } from "@/lib/db/write";
import { findGrant } from "@/lib/features/grants/use";
import type { AdmittedRequest, Batch } from "./batch";
import type { JudgedCall } from "./judged-call";
import { planStep, type Step } from "./plan-step";

export interface PlannedCall {
  judged: JudgedCall;
  step: Step;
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

/** What would become of each call of a request, given the spend and the grants. It changes nothing. */
export async function planRequest(
  { tx, related, spend }: Batch,
  { key, judgedCalls, approvalIds, claimRepeats = false }: AdmittedRequest,
): Promise<PlannedCall[]> {
  const planned: PlannedCall[] = [];
  const { cooldownSeconds } = tx.workspace;
  const context = {
    related,
    named: related.named(approvalIds),
    claimRepeats,
    now: tx.now,
    cooldownSeconds,
    ownerEmail: key.ownerEmail,
  };
  let costCents = 0;
  for (let judged of judgedCalls) {
    const { withSpend, call } = judged;
    costCents += call.costCents ?? 0;
    const spentCents = withSpend ? await spend.total(key.id, call.agentRunId, costCents) : 0;
    if (withSpend) judged = { ...judged, judgement: withSpend({ spentCents }) };
    let step = await orGranted(tx, judged, planStep(judged, context), planned);
    if (withSpend && (step.action === "claim" || step.action === "grant")) {
      judged = { ...judged, judgement: withSpend({ spentCents, claiming: true }) };
      step = await orGranted(tx, judged, planStep(judged, context), planned);
    }
    context.named = context.named.filter((approval) => approval !== step.approval);
    planned.push({ judged, step });
  }
  return planned;
}
