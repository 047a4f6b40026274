import type { Key } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import type { ShownArg } from "@/lib/engine/shown-args";
import { enqueueApprovalMessages } from "@/lib/outbox/enqueue";
import { tooMany, type ApiError } from "@/lib/wire/error";
import { addSeconds } from "@/lib/wire/time";
import type { Approval } from "./record";
import { storeShownArgs } from "./shown-args";

const MAX_PENDING_PER_KEY = 10_000;

type Given =
  | "id"
  | "source"
  | "toolName"
  | "skillName"
  | "argsHash"
  | "matchKey"
  | "requestId"
  | "conversationId"
  | "agentRunId"
  | "agentId"
  | "justification"
  | "previousApprovalId"
  | "heldBecause"
  | "clausesJson"
  | "notes"
  | "policyId"
  | "policyName"
  | "ruleId"
  | "ruleLabel"
  | "ruleVersion"
  | "demandsJson";

export interface NewHold extends Pick<Approval, Given> {
  clientId?: string;
  grantable?: boolean;
  parkedId?: string | null;
  shownArgs: ShownArg[] | null;
  timeoutSeconds: number | null;
  useSeconds: number | null;
}

/** For one transaction: a function that takes room for a key's new holds, or says that there is none. */
export function holdAllowance(tx: Tx): (keyId: number, holds: number) => Promise<boolean> {
  const pendingByKey = new Map<number, number>();
  return async (keyId, holds) => {
    const where = { keyId, state: "pending", endsAt: { gt: tx.now } };
    const pending = pendingByKey.get(keyId) ?? (await tx.db.approval.count({ where }));
    const fits = pending + holds <= MAX_PENDING_PER_KEY;
    pendingByKey.set(keyId, fits ? pending + holds : pending);
    return fits;
  };
}

export function tooManyHolds(): ApiError {
  const message = "This key has 10,000 pending holds. Decide or withdraw some before sending more.";
  return tooMany("too_many_pending", message, 60_000);
}

export function hold(
  tx: Tx,
  key: Key,
  { shownArgs, timeoutSeconds, useSeconds, ...given }: NewHold,
): Approval {
  const { workspace, now } = tx;
  const expiresAt = addSeconds(now, timeoutSeconds ?? workspace.timeoutSeconds);
  const approval: Approval = {
    clientId: null,
    grantable: false,
    parkedId: null,
    ...given,
    workspaceId: workspace.id,
    state: "pending",
    keyId: key.id,
    keyName: key.name,
    ownerEmail: key.ownerEmail,
    isTest: key.builtIn,
    votesJson: "[]",
    showsArgs: shownArgs !== null,
    useSeconds: useSeconds ?? workspace.useSeconds,
    createdAt: now,
    lastAskedAt: now,
    expiresAt,
    endsAt: expiresAt,
    decidedAt: null,
    useBy: null,
    claimedAt: null,
    endedReason: null,
    outcomeJson: null,
  };
  tx.insert("approval", approval);
  if (shownArgs) storeShownArgs(tx, approval.id, shownArgs);
  enqueueApprovalMessages(tx, approval);
  tx.notify("approvals");
  return approval;
}
