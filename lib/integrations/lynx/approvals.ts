import { z } from "zod";
import { notFound } from "@/lib/base/wire/error";
import { exactNameField, optionalReference, proseField, referenceField } from "@/lib/base/wire/fields";
import { isoOrNull } from "@/lib/base/wire/time";
import { now } from "@/lib/db/client";
import { noteAsked, readApproval } from "@/lib/features/approvals/read";
import { isOverdue, STATES, type Approval, type State } from "@/lib/features/approvals/record";
import { decisionOf } from "@/lib/features/approvals/view";
import { askForApproval } from "@/lib/gate/ask";
import type { LynxClient } from "./with-lynx-key";

const EMPTY = "must not be empty";
const reference = referenceField.min(1, EMPTY);

export const lynxRequestSchema = z.object({
  clientRequestId: reference.max(160),
  runId: reference,
  sessionId: reference,
  agentId: reference,
  toolName: exactNameField.min(1, EMPTY),
  inputHash: reference.max(64),
  reason: proseField,
  timeoutMs: z.int().min(1000).max(86_400_000),
  policyId: optionalReference,
});

export const lynxViewSchema = z
  .object({
    id: z.string(),
    status: z.enum(STATES.map((state) => state.toUpperCase() as Uppercase<State>)),
    expiresAt: z.iso.datetime(),
    decidedAt: z.iso.datetime().nullable(),
    decisionReason: z.string().nullable(),
  })
  .meta({ id: "LynxApproval" });
export type LynxView = z.infer<typeof lynxViewSchema>;

function lynxView(approval: Approval): LynxView {
  const expired = approval.state === "expired";
  return {
    id: approval.id,
    status: approval.state.toUpperCase() as LynxView["status"],
    expiresAt: approval.expiresAt.toISOString(),
    decidedAt: isoOrNull(expired ? approval.endsAt : approval.decidedAt),
    decisionReason: expired ? "Approval request expired." : (decisionOf(approval)?.reason ?? null),
  };
}

export async function readLynxApproval({ agent, clientId }: LynxClient, id: string): Promise<LynxView> {
  const approval = await readApproval(agent.key.workspaceId, id.toLowerCase());
  if (approval.clientId !== clientId) throw notFound("approval");
  noteAsked(approval);
  return lynxView(approval);
}

export async function requestLynxApproval(
  client: LynxClient,
  body: z.output<typeof lynxRequestSchema>,
  requestId: string,
): Promise<LynxView> {
  const { clientRequestId, reason, timeoutMs, toolName, agentId } = body;
  const call = {
    toolName,
    agentId,
    requestId,
    argsHash: body.inputHash,
    agentRunId: body.runId,
    conversationId: body.sessionId,
    policyName: body.policyId,
  };
  const approval = await askForApproval({ ...client, clientRequestId, reason, timeoutMs, call });
  return isOverdue(approval, now()) ? readLynxApproval(client, approval.id) : lynxView(approval);
}
