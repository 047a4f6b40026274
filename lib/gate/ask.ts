import { randomUUID } from "node:crypto";
import { maskText } from "@/lib/base/masking/mask";
import { ApiError } from "@/lib/base/wire/error";
import type { Key } from "@/lib/db/client";
import { sharedCommit } from "@/lib/db/shared-commit";
import type { Tx } from "@/lib/db/write";
import { admit, keysOf, type Agent } from "@/lib/features/access/key-lookup";
import { holdAllowance, tooManyHolds } from "@/lib/features/approvals/allowance";
import { NO_CLAUSES } from "@/lib/features/approvals/clauses";
import { findApprovals } from "@/lib/features/approvals/find";
import { hold } from "@/lib/features/approvals/hold";
import { lynxKey } from "@/lib/features/approvals/match-keys";
import type { Approval } from "@/lib/features/approvals/record";
import { recordApprovalEvent } from "@/lib/features/approvals/report";

/** A call that the agent has judged itself, and wants a person to decide. Only its hash is sent. */
export interface ApprovalRequest {
  agent: Agent;
  clientId: string;
  clientRequestId: string;
  reason: string | null;
  timeoutMs: number;
  call: Pick<
    Approval,
    "toolName" | "argsHash" | "requestId" | "agentId" | "agentRunId" | "conversationId" | "policyName"
  >;
}

function holdAsk(tx: Tx, key: Key, ask: ApprovalRequest, matchKey: string): Approval {
  const approval = hold(tx, key, {
    ...ask.call,
    id: randomUUID(),
    source: "lynx",
    clientId: ask.clientId,
    matchKey,
    heldBecause: `Held because the agent's own policy asked${ask.reason ? `: ${maskText(ask.reason)}` : "."}`,
    timeoutSeconds: ask.timeoutMs / 1000,
    clauses: NO_CLAUSES,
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

const commit = sharedCommit<ApprovalRequest, Approval>(async (tx, asks) => {
  const keyOf = (ask: ApprovalRequest): string => lynxKey(tx.workspace.id, ask.clientId, ask.clientRequestId);
  const rows = await findApprovals(tx.db, tx.workspace.id, { matchKey: { in: asks.map(keyOf) } });
  const stored = new Map<string, Approval>(rows.map((row) => [row.matchKey, row]));
  const keys = await keysOf.current(tx);
  const mayHold = holdAllowance(tx);

  async function answer(ask: ApprovalRequest): Promise<Approval | ApiError> {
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
export function askForApproval(ask: ApprovalRequest): Promise<Approval> {
  return commit(ask.agent.key.workspaceId, ask);
}
