import { randomBytes } from "node:crypto";
import { claim } from "@/lib/approvals/claim";
import { hold, tooManyHolds } from "@/lib/approvals/hold";
import { repeatKey } from "@/lib/approvals/match-keys";
import { noteAsked } from "@/lib/approvals/read";
import type { Approval } from "@/lib/approvals/record";
import type { Key } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import { showArguments } from "@/lib/engine/shown-args";
import type { HoldTerms } from "@/lib/engine/types";
import { recordEvent } from "@/lib/events/record";
import type { JsonValue } from "@/lib/json/value";
import { stringifyJson } from "@/lib/json/write";
import { maskText } from "@/lib/masking/mask";
import type { PolicySet } from "@/lib/policies/in-force";
import type { ApiError } from "@/lib/wire/error";
import type { Case } from "./case";
import type { Docket } from "./docket";
import { planStep, type Step } from "./plan";
import { ruling, type Ruling } from "./ruling";
import type { Ledger } from "./spend";

export type Source = "evaluate" | "mcp" | "relay" | "test";

/** How a request came in. */
export interface Arrival {
  /** From the retry header. */
  approvalIds: string[];
  requestId: string;
  source: Source;
  /** For callers that cannot send the header: a repeat claims its call's approval by itself. */
  claimRepeats?: boolean;
  parkedId?: string;
  /** Commits with the rulings. If it throws, they never were. */
  alongside?: (tx: Tx, rulings: Ruling[]) => Promise<void>;
}

/** One request's calls, inside the transaction. */
export interface Hearing extends Arrival {
  key: Key;
  cases: Case[];
}

/** What the requests of one transaction share. */
export interface Sitting {
  tx: Tx;
  policies: PolicySet;
  docket: Docket;
  ledger: Ledger;
  mayHold: (keyId: number, holds: number) => Promise<boolean>;
}

async function plan(
  { tx, docket, ledger }: Sitting,
  { key, cases, approvalIds, claimRepeats = false }: Hearing,
): Promise<{ item: Case; step: Step }[]> {
  const planned: { item: Case; step: Step }[] = [];
  const { cooldownSeconds } = tx.workspace;
  const around = {
    docket,
    named: docket.named(approvalIds),
    claimRepeats,
    now: tx.now,
    cooldownSeconds,
    ownerEmail: key.ownerEmail,
  };
  let costCents = 0;
  for (let item of cases) {
    const { withSpend, call } = item;
    costCents += call.costCents ?? 0;
    const spentCents = withSpend ? await ledger.total(key.id, call.agentRunId, costCents) : 0;
    if (withSpend) item = { ...item, judgement: withSpend({ spentCents }) };
    let step = planStep(item, around);
    if (withSpend && step.action === "claim") {
      item = { ...item, judgement: withSpend({ spentCents, claiming: true }) };
      step = planStep(item, around);
    }
    around.named = around.named.filter((approval) => approval !== step.approval);
    planned.push({ item, step });
  }
  return planned;
}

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
    ...situation,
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
    demandsJson: JSON.stringify(terms.demands),
    shownArgs:
      terms.showArgs.length > 0 ? showArguments(judgement.sanitized ?? call.args, terms.showArgs) : null,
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
    ...situation,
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
  const planned = await plan(sitting, hearing);
  const count = (...actions: Step["action"][]): number =>
    planned.filter(({ step }) => actions.includes(step.action)).length;
  const blocked = count("deny", "refuse") > 0;
  const released = !blocked && count("hold", "wait") === 0;
  const newHolds = blocked ? 0 : count("hold");
  if (newHolds > 0 && !(await sitting.mayHold(hearing.key.id, newHolds))) return tooManyHolds();

  const rulings: Ruling[] = [];
  for (const { item, step } of planned) {
    let taken = step;
    if (step.action === "claim") {
      if (released) await claim(tx, hearing.key, step.approval, hearing.requestId);
      else taken = { ...step, action: "wait" };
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
