import { hashJson } from "@/lib/base/json/hash";
import { addSeconds } from "@/lib/base/wire/time";
import type { Key } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import type { Naming } from "@/lib/engine/demand-schema";
import type { EscalationStep } from "@/lib/engine/group-schema";
import type { ShownArg } from "@/lib/engine/shown-args-schema";
import { enqueueApprovalMessages } from "@/lib/features/outbox/enqueue";
import type { StoredClauses } from "./clauses";
import type { Approval } from "./record";
import { storeShownArgs, type Aside } from "./shown-args";
import { nextStepTime } from "./steps";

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
  | "notes"
  | "policyId"
  | "policyName"
  | "ruleId"
  | "ruleLabel"
  | "ruleVersion"
  | "demandsJson";

export interface NewHold extends Pick<Approval, Given> {
  clauses: StoredClauses;
  namings?: Naming[];
  escalation?: EscalationStep[];
  clientId?: string;
  grantable?: boolean;
  editableJson?: string | null;
  parkedId?: string | null;
  contextHash?: string | null;
  shownArgs: ShownArg[] | null;
  aside?: Aside | null;
  timeoutSeconds: number | null;
  useSeconds: number | null;
}

export function hold(tx: Tx, key: Key, given: NewHold): Approval {
  const { workspace, now } = tx;
  const { shownArgs, aside = null, timeoutSeconds, useSeconds } = given;
  const expiresAt = addSeconds(now, timeoutSeconds ?? workspace.timeoutSeconds);
  const namingsJson = given.namings?.length ? JSON.stringify(given.namings) : null;
  // Spelled out, because V8 builds an object of this size many times slower from a spread.
  const approval: Approval = {
    id: given.id,
    source: given.source,
    toolName: given.toolName,
    skillName: given.skillName,
    argsHash: given.argsHash,
    contextHash: given.contextHash ?? null,
    matchKey: given.matchKey,
    requestId: given.requestId,
    conversationId: given.conversationId,
    agentRunId: given.agentRunId,
    agentId: given.agentId,
    justification: given.justification,
    previousApprovalId: given.previousApprovalId,
    heldBecause: given.heldBecause,
    clausesJson: given.clauses.clausesJson,
    clauseSetId: given.clauses.clauseSetId,
    notes: given.notes,
    policyId: given.policyId,
    policyName: given.policyName,
    ruleId: given.ruleId,
    ruleLabel: given.ruleLabel,
    ruleVersion: given.ruleVersion,
    demandsJson: given.demandsJson,
    namingsJson,
    namingsKey: namingsJson && hashJson(namingsJson).slice(0, 32),
    escalationJson: JSON.stringify(given.escalation ?? []),
    escalatedSeconds: 0,
    stepsJson: null,
    nextStepAt: null,
    clientId: given.clientId ?? null,
    parkedId: given.parkedId ?? null,
    grantable: given.grantable ?? false,
    workspaceId: workspace.id,
    state: "pending",
    keyId: key.id,
    keyName: key.name,
    ownerEmail: key.ownerEmail,
    isTest: key.builtIn,
    votes: [],
    showsArgs: shownArgs !== null || aside !== null,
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
    deniedRetryJson: null,
    editableJson: given.editableJson ?? null,
    editedJson: null,
    editedArgsHash: null,
  };
  approval.nextStepAt = nextStepTime(approval);
  tx.insert("approval", approval);
  if (approval.showsArgs) storeShownArgs(tx, approval.id, shownArgs, aside);
  enqueueApprovalMessages(tx, approval);
  tx.notify("approvals");
  return approval;
}
