import { sign, verify, type KeyObject } from "node:crypto";
import { z } from "zod";
import { canonicalJson } from "@/lib/base/json/write";
import type { AuditView } from "./view";

export const checkpointSchema = z.strictObject({
  /** Only `end` closes an export. The type is signed, so a checkpoint cannot pass for one. */
  type: z.enum(["checkpoint", "end"]),
  workspace_id: z.int(),
  seq: z.int(),
  at: z.string(),
  hash: z.string(),
  public_key: z.string(),
  signature: z.string(),
});

/** The signed statement that entry `seq` had `hash` at the time `at`. */
export type Checkpoint = z.output<typeof checkpointSchema>;
export type LogRecord = AuditView | Checkpoint;

export function isCheckpoint(record: LogRecord): record is Checkpoint {
  return "signature" in record;
}

export function signCheckpoint(content: Omit<Checkpoint, "signature">, privateKey: KeyObject): Checkpoint {
  const signature = sign(null, Buffer.from(canonicalJson(content)), privateKey);
  return { ...content, signature: signature.toString("hex") };
}

export function isSignedBy({ signature, ...content }: Checkpoint, publicKey: KeyObject): boolean {
  return (
    /^[0-9a-f]{128}$/.test(signature) &&
    verify(null, Buffer.from(canonicalJson(content)), publicKey, Buffer.from(signature, "hex"))
  );
}
