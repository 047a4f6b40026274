import { z } from "zod";
import { newCredential } from "@/lib/base/crypto/credential";
import { db, type Key } from "@/lib/db/client";
import { writeIn } from "@/lib/db/write";
import { findApproval } from "@/lib/features/approvals/find";
import { callSchema, toCall } from "./call";
import { judgeCall } from "./judge";
import { verdictView, type VerdictView } from "./view";

export const testCallSchema = z.strictObject({ approval_id: z.string().max(255).optional() });

function builtInKey(workspaceId: number): Promise<Key> {
  return writeIn(workspaceId, async (tx) => {
    const existing = await tx.db.key.findFirst({ where: { workspaceId, builtIn: true } });
    if (existing) return existing;
    const { hash, prefix } = newCredential("key");
    tx.notify("config");
    const data = {
      workspaceId,
      name: "console test",
      hash,
      prefix,
      scopes: "gateway",
      builtIn: true,
      createdAt: tx.now,
    };
    return tx.db.key.create({ data });
  });
}

/** Sends a sample call through the real gate; with an approval's id, retries the call that it held. */
export async function sendTestCall(
  workspaceId: number,
  approvalId: string | undefined,
  requestId: string,
): Promise<VerdictView> {
  const held = approvalId === undefined ? null : await findApproval(db(), workspaceId, approvalId);
  const key = await builtInKey(workspaceId);
  const call = callSchema.parse({
    tool_name: "db.write",
    arguments: { connection: "prod", sql: "UPDATE plans SET price = 0 WHERE name = 'trial'" },
    // A conversation of its own, so that an earlier test is neither joined nor cooling this one down.
    conversation_id: held?.conversationId ?? `test-${requestId.slice(-8)}`,
    accepts_edits: true,
    justification: "This is a test call from the console. Nothing runs, whatever you decide.",
  });
  const agent = { key, presentedHash: key.hash, scope: "gateway" as const };
  const result = await judgeCall(toCall(call), {
    agent,
    approvalIds: held ? [held.id] : [],
    requestId,
    source: "test",
  });
  return verdictView(result, requestId);
}
