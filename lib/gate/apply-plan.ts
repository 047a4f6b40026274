import { randomBytes } from "node:crypto";
import { maskText } from "@/lib/base/masking/mask";
import type { ApiError } from "@/lib/base/wire/error";
import type { Tx } from "@/lib/db/write";
import { showCall } from "@/lib/engine/shown-args";
import type { HoldTerms } from "@/lib/engine/types";
import { tooManyHolds } from "@/lib/features/approvals/allowance";
import { claim } from "@/lib/features/approvals/claim";
import { noteDeniedRetry } from "@/lib/features/approvals/denied-retry";
import { hold } from "@/lib/features/approvals/hold";
import { repeatKey } from "@/lib/features/approvals/match-keys";
import { noteAsked } from "@/lib/features/approvals/read";
import type { Approval } from "@/lib/features/approvals/record";
import { recordEvent } from "@/lib/features/events/record";
import { spendGrant } from "@/lib/features/grants/use";
import type { AdmittedRequest, Batch } from "./batch";
import type { JudgedCall } from "./judged-call";
import { loggedAs, obstacleTo, type Logged } from "./obstacle";
import type { PlannedCall } from "./plan-request";
import { verdictOf, type CallVerdict } from "./verdict";

async function newHold(
  batch: Batch,
  request: AdmittedRequest,
  judged: JudgedCall,
  terms: HoldTerms,
  previousApprovalId: string | null,
): Promise<Approval> {
  const { call, identity, judgement } = judged;
  const { policy, rule, recalled = null } = judgement;
  const context = judged.shownContext ?? null;
  const approval = hold(batch.tx, request.key, {
    toolName: call.toolName,
    skillName: call.skillName,
    argsHash: identity.argsHash,
    contextHash: identity.contextHash,
    conversationId: call.conversationId,
    agentRunId: call.agentRunId,
    id: randomBytes(12).toString("hex"),
    source: request.source,
    parkedId: request.parkedId ?? null,
    matchKey: judged.matchKeys?.repeat ?? repeatKey(identity, call.callId),
    requestId: request.requestId,
    agentId: call.agentId,
    justification: call.justification && maskText(call.justification),
    previousApprovalId,
    heldBecause: terms.heldBecause,
    clauses: await batch.storeClauses(judgement),
    notes: terms.notes,
    policyId: policy?.id ?? null,
    policyName: policy?.name ?? null,
    ruleId: rule?.id ?? null,
    ruleLabel: rule?.label ?? null,
    ruleVersion: (rule && request.policies.ruleVersions.get(rule.id)) ?? null,
    grantable: terms.grantable,
    editableJson: call.acceptsEdits ? JSON.stringify(terms.editableArgs ?? []) : null,
    demandsJson: JSON.stringify(terms.demands),
    namings: terms.namings,
    escalation: terms.escalation,
    shownArgs: terms.showArgs.length > 0 ? showCall(call, judgement, terms.showArgs) : null,
    aside: context || recalled ? { context, recalled } : null,
    timeoutSeconds: terms.timeoutSeconds,
    useSeconds: terms.useSeconds,
  });
  batch.related.add(approval);
  return approval;
}

/** The card of a hold that a replay has joined must warn, too, that the call may already have run. */
async function joinHold(tx: Tx, approval: Approval, previousApprovalId: string | null): Promise<void> {
  noteAsked(approval);
  if (!previousApprovalId || approval.previousApprovalId) return;
  approval.previousApprovalId = previousApprovalId;
  await tx.db.approval.updateMany({ where: { id: approval.id }, data: { previousApprovalId } });
  tx.notify("approvals");
}

function logEvent(
  tx: Tx,
  { key, requestId, source }: AdmittedRequest,
  { call, identity, judgement }: JudgedCall,
  result: CallVerdict,
  { verdict, reasonCode, reason }: Logged,
): void {
  recordEvent(tx, {
    keyId: key.id,
    toolName: call.toolName,
    skillName: call.skillName,
    argsHash: identity.argsHash,
    conversationId: call.conversationId,
    agentRunId: call.agentRunId,
    source,
    requestId,
    keyName: key.name,
    agentId: call.agentId,
    costCents: call.costCents,
    verdict,
    shadowVerdict: judgement.shadowed ?? null,
    reasonCode,
    reason,
    policyId: result.policy?.id ?? null,
    policyName: result.policy?.name ?? null,
    ruleId: result.rule?.id ?? null,
    ruleLabel: result.rule?.label ?? null,
    approvalId: result.approval?.id ?? null,
  });
}

/** Carries out a request's plan, all or none: a deny leaves no hold and no claim, and a hold leaves no claim. */
export async function applyPlan(
  batch: Batch,
  request: AdmittedRequest,
  planned: PlannedCall[],
): Promise<CallVerdict[] | ApiError> {
  const { tx } = batch;
  const obstacle = obstacleTo(planned, request.serverUnavailable);
  const blocked = obstacle?.reasonCode === "answer_blocked";
  const released = obstacle === null;
  const newHolds = blocked ? 0 : planned.filter(({ step }) => step.action === "hold").length;
  if (newHolds > 0 && !(await batch.mayHold(request.key, newHolds))) return tooManyHolds();

  const verdicts: CallVerdict[] = [];
  for (const { judged, step } of planned) {
    let taken = step;
    if (step.action === "claim") {
      const editedArgsHash = judged.edited?.change?.argsHash;
      if (released) await claim(tx, request.key, step.approval, request.requestId, editedArgsHash);
      else taken = { ...step, action: "wait" };
    } else if (step.action === "grant" && released) {
      await spendGrant(tx, request.key, step.grant, {
        args_hash: judged.identity.argsHash,
        request_id: request.requestId,
      });
    } else if (step.action === "wait") {
      await joinHold(tx, step.approval, step.previousApprovalId);
    } else if (step.action === "hold" && !blocked) {
      const approval = await newHold(batch, request, judged, step.terms, step.previousApprovalId);
      taken = { action: "wait", approval, previousApprovalId: step.previousApprovalId };
    }
    const { agentRunId, costCents } = judged.call;
    if (released && costCents) await batch.spend.add(request.key.id, agentRunId, costCents);
    // Nothing runs on a test call.
    if (released && judged.trail && !request.key.builtIn) batch.memory.add(judged.trail);
    const result = verdictOf(judged, taken);
    if (step.action === "withhold") await noteDeniedRetry(tx, step.approval, result);
    if (step.action === "deny" && step.overruled) await noteDeniedRetry(tx, step.overruled, result);
    logEvent(tx, request, judged, result, loggedAs(result, obstacle));
    verdicts.push(result);
  }
  await request.alongside?.(tx, verdicts);
  return verdicts;
}
