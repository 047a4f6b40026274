import type { Tx } from "@/lib/db/write";
import { findGrant } from "@/lib/grants/use";
import type { Case } from "./case";
import type { Hearing, Sitting } from "./hearing";
import { planStep, type Step } from "./plan";

interface Planned {
  item: Case;
  step: Step;
}

/** A grant stands in only for a new hold: one that is pending stays, and a rejection beats it. */
async function orGranted(
  tx: Tx,
  { situation, judgement }: Case,
  step: Step,
  earlier: Planned[],
): Promise<Step> {
  if (step.action !== "hold" || !step.terms.grantable || !judgement.rule) return step;
  const { keyId, toolName, skillName, conversationId } = situation;
  const spoken = earlier.flatMap(({ step }) => (step.action === "grant" ? step.grant : []));
  const grant = await findGrant(
    tx,
    { keyId, toolName, skillName, conversationId, ruleId: judgement.rule.id },
    spoken,
  );
  return grant ? { action: "grant", grant, previousApprovalId: step.previousApprovalId } : step;
}

/** What would become of each call of a request, given the spend and the grants. It changes nothing. */
export async function planHearing(
  { tx, docket, ledger }: Sitting,
  { key, cases, approvalIds, claimRepeats = false }: Hearing,
): Promise<Planned[]> {
  const planned: Planned[] = [];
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
    let step = await orGranted(tx, item, planStep(item, around), planned);
    if (withSpend && (step.action === "claim" || step.action === "grant")) {
      item = { ...item, judgement: withSpend({ spentCents, claiming: true }) };
      step = await orGranted(tx, item, planStep(item, around), planned);
    }
    around.named = around.named.filter((approval) => approval !== step.approval);
    planned.push({ item, step });
  }
  return planned;
}
