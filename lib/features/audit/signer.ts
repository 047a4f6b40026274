import { z } from "zod";
import { deriveKey } from "@/lib/base/crypto/derive";
import { privateKeyFromSeed, publicHexOf } from "@/lib/base/crypto/ed25519";
import type { AuditCheckpoint } from "@/lib/db/client";
import { signCheckpoint, type Checkpoint } from "./checkpoint";

export interface Signer {
  publicKey: string;
  sign: (type: Checkpoint["type"], head: { seq: number; hash: string }, at: Date) => Checkpoint;
  /** A stored checkpoint as it was signed. */
  view: (row: AuditCheckpoint) => Checkpoint;
}

/** Each workspace has its own key, so that one's export cannot pass for another's. */
export function signerOf(workspaceId: number): Signer {
  const privateKey = privateKeyFromSeed(deriveKey(`audit checkpoints ${workspaceId}`));
  const publicKey = publicHexOf(privateKey);
  const content = (
    ...[type, { seq, hash }, at]: Parameters<Signer["sign"]>
  ): Omit<Checkpoint, "signature"> => ({
    type,
    workspace_id: workspaceId,
    seq,
    at: at.toISOString(),
    hash,
    public_key: publicKey,
  });
  return {
    publicKey,
    sign: (type, head, at) => signCheckpoint(content(type, head, at), privateKey),
    view: (row) => ({ ...content("checkpoint", row, row.signedAt), signature: row.signature }),
  };
}

export const auditKeyViewSchema = z
  .object({ algorithm: z.literal("Ed25519"), public_key: z.string().describe("In hex.") })
  .meta({ id: "AuditKey" });

export function auditKeyView(workspaceId: number): z.infer<typeof auditKeyViewSchema> {
  return { algorithm: "Ed25519", public_key: signerOf(workspaceId).publicKey };
}
