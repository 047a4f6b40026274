import { randomBytes } from "node:crypto";
import { claim } from "@/lib/approvals/claim";
import { tooManyHolds } from "@/lib/approvals/allowance";
import { hold } from "@/lib/approvals/hold";
import { repeatKey } from "@/lib/approvals/match-keys";
import { noteAsked } from "@/lib/approvals/read";
import type { Approval } from "@/lib/approvals/record";
import type { Tx } from "@/lib/db/write";
import { showArguments } from "@/lib/engine/shown-args";
import type { HoldTerms } from "@/lib/engine/types";
import { recordEvent } from "@/lib/events/record";
import { spendGrant } from "@/lib/grants/use";
import type { JsonValue } from "@/lib/json/value";
import { stringifyJson } from "@/lib/json/write";
import { maskText } from "@/lib/masking/mask";
import type { ApiError } from "@/lib/wire/error";
import type { Case } from "./case";
import type { Hearing, Sitting } from "./hearing";
import type { Step } from "./plan";
import { planHearing } from "./plan-hearing";
import { ruling, type Ruling } from "./ruling";

function newHold(
  sitting: Sitting,
  hearing: Hearing,
  item: Case,
  terms: HoldTerms,
  previousApprovalId: string | null,
): Approval {
  const { call, situation, judgement } = item;
  const { policy, rule } = judgement;
  const approval = hold(sitting.tx, hearing.key, {
    toolName: call.toolName,
    skillName: call.skillName,
    argsHash: situation.argsHash,
    conversationId: call.conversationId,
    agentRunId: call.agentRunId,
    id: randomBytes(12).toString("hex"),
    source: hearing.source,
    parkedId: hearing.parkedId ?? null,
    matchKey: item.matchKeys?.repeat ?? repeatKey(situation, call.callId),
    requestId: hearing.requestId,
    agentId: call.agentId,
    justification: call.justification && maskText(call.justification),
    previousApprovalId,
    heldBecause: terms.heldBecause,
    clausesJson: stringifyJson(judgement.clauses as unknown as JsonValue),
    notes: terms.notes,
    policyId: policy?.id ?? null,
    policyName: policy?.name ?? null,
    ruleId: rule?.id ?? null,
    ruleLabel: rule?.label ?? null,
    ruleVersion: (rule && sitting.policies.ruleVersions.get(rule.id)) ?? null,
    grantable: terms.grantable,
    demandsJson: JSON.stringify(terms.demands),
    shownArgs:
      terms.showArgs.length > 0
        ? showArguments(judgement.sanitized ?? call.args, terms.showArgs, judgement.clauses)
        : null,
    timeoutSeconds: terms.timeoutSeconds,
    useSeconds: terms.useSeconds,
  });
  sitting.docket.add(approval);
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
  { key, requestId, source }: Hearing,
  { call, situation, judgement }: Case,
  result: Ruling,
): void {
  recordEvent(tx, {
    keyId: key.id,
    toolName: call.toolName,
    skillName: call.skillName,
    argsHash: situation.argsHash,
    conversationId: call.conversationId,
    agentRunId: call.agentRunId,
    source,
    requestId,
    keyName: key.name,
    agentId: call.agentId,
    costCents: call.costCents,
    verdict: result.verdict,
    shadowVerdict: judgement.shadowed ?? null,
    reasonCode: result.reasonCode,
    reason: result.reason,
    policyId: result.policy?.id ?? null,
    policyName: result.policy?.name ?? null,
    ruleId: result.rule?.id ?? null,
    ruleLabel: result.rule?.label ?? null,
    approvalId: result.approval?.id ?? null,
  });
}

/** Carries out one request, all or none: a deny leaves no hold and no claim, and a hold leaves no claim. */
export async function settle(sitting: Sitting, hearing: Hearing): Promise<Ruling[] | ApiError> {
  const { tx } = sitting;
  const planned = await planHearing(sitting, hearing);
  const count = (...actions: Step["action"][]): number =>
    planned.filter(({ step }) => actions.includes(step.action)).length;
  const blocked = count("deny", "refuse") > 0;
  const released = !blocked && count("hold", "wait") === 0;
  const newHolds = blocked ? 0 : count("hold");
  if (newHolds > 0 && !(await sitting.mayHold(hearing.key, newHolds))) return tooManyHolds();

  const rulings: Ruling[] = [];
  for (const { item, step } of planned) {
    let taken = step;
    if (step.action === "claim") {
      if (released) await claim(tx, hearing.key, step.approval, hearing.requestId);
      else taken = { ...step, action: "wait" };
    } else if (step.action === "grant" && released) {
      await spendGrant(tx, hearing.key, step.grant, {
        args_hash: item.situation.argsHash,
        request_id: hearing.requestId,
      });
    } else if (step.action === "wait") {
      await joinHold(tx, step.approval, step.previousApprovalId);
    } else if (step.action === "hold" && !blocked) {
      const approval = newHold(sitting, hearing, item, step.terms, step.previousApprovalId);
      taken = { action: "wait", approval, previousApprovalId: step.previousApprovalId };
    }
    const { agentRunId, costCents } = item.call;
    if (released && costCents) await sitting.ledger.add(hearing.key.id, agentRunId, costCents);
    const result = ruling(item.judgement, taken);
    logEvent(tx, hearing, item, result);
    rulings.push(result);
  }
  await hearing.alongside?.(tx, rulings);
  return rulings;
}
