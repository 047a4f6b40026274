import { randomUUID } from "node:crypto";
import { admit, keysOf, type Agent } from "@/lib/access/key-lookup";
import { holdAllowance, tooManyHolds } from "@/lib/approvals/allowance";
import { hold } from "@/lib/approvals/hold";
import { lynxKey } from "@/lib/approvals/match-keys";
import type { Approval } from "@/lib/approvals/record";
import { recordApprovalEvent } from "@/lib/approvals/report";
import type { Key } from "@/lib/db/client";
import { sharedCommit } from "@/lib/db/shared-commit";
import type { Tx } from "@/lib/db/write";
import { maskText } from "@/lib/masking/mask";
import { ApiError } from "@/lib/wire/error";

/** A call that the agent has judged itself, and wants a person to decide. Only its hash is sent. */
export interface Ask {
  agent: Agent;
  clientId: string;
  clientRequestId: string;
  reason: string;
  timeoutMs: number;
  call: Pick<
    Approval,
    "toolName" | "argsHash" | "requestId" | "agentId" | "agentRunId" | "conversationId" | "policyName"
  >;
}

function holdAsk(tx: Tx, key: Key, ask: Ask, matchKey: string): Approval {
  const approval = hold(tx, key, {
    ...ask.call,
    id: randomUUID(),
    source: "lynx",
    clientId: ask.clientId,
    matchKey,
    heldBecause: `Held because the agent's own policy asked: ${maskText(ask.reason)}`,
    timeoutSeconds: ask.timeoutMs / 1000,
    clausesJson: "[]",
    demandsJson: "[]",
    skillName: null,
    justification: null,
    previousApprovalId: null,
    notes: null,
    policyId: null,
    ruleId: null,
    ruleLabel: null,
    ruleVersion: null,
    shownArgs: null,
    useSeconds: null,
  });
  recordApprovalEvent(tx, approval);
  return approval;
}

const commit = sharedCommit<Ask, Approval>(async (tx, asks) => {
  const keyOf = (ask: Ask): string => lynxKey(tx.workspace.id, ask.clientId, ask.clientRequestId);
  const rows = await tx.db.approval.findMany({ where: { matchKey: { in: asks.map(keyOf) } } });
  const stored = new Map<string, Approval>(rows.map((row) => [row.matchKey, row]));
  const keys = await keysOf.current(tx);
  const mayHold = holdAllowance(tx);

  async function answer(ask: Ask): Promise<Approval | ApiError> {
    const key = admit(keys.get(ask.agent.key.id), ask.agent.presentedHash, ask.agent.scope, tx.now);
    if (key instanceof ApiError) return key;
    const matchKey = keyOf(ask);
    if (!stored.has(matchKey) && !(await mayHold(key, 1))) return tooManyHolds();
    const approval = stored.get(matchKey) ?? holdAsk(tx, key, ask, matchKey);
    stored.set(matchKey, approval);
    if (approval.toolName === ask.call.toolName && approval.argsHash === ask.call.argsHash) return approval;
    const message =
      "clientRequestId was already used for another tool or input. Use a new one for each call.";
    return new ApiError(409, "client_request_id_reused", message);
  }

  const answers: (Approval | ApiError)[] = [];
  for (const ask of asks) answers.push(await answer(ask));
  return answers;
});

/** Joins the queue without the engine. The same client's same request gets the stored approval. */
export function askForApproval(ask: Ask): Promise<Approval> {
  return commit(ask.agent.key.workspaceId, ask);
}
