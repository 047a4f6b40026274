import { shared } from "@/lib/base/runtime/shared";
import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { db, now } from "@/lib/db/client";
import { writeIn } from "@/lib/db/write";
import { ChainCheck } from "./check";
import type { Checkpoint } from "./checkpoint";
import { readEntries } from "./read";
import { signerOf } from "./signer";

/** However busy the log, a rewrite can be placed within this many entries. */
const MAX_SPAN = 100;

/** Kept outside the database, where deleting the checkpoints would otherwise get a forged chain signed. */
const newestSeen = shared("audit checkpoints", () => new Map<number, Checkpoint>());

export interface SignedLog {
  /** Where the workspace says that its log ends. */
  head: { seq: number; hash: string };
  newest: Checkpoint | undefined;
}

function remember(checkpoint: Checkpoint): void {
  const { workspace_id: id, seq } = checkpoint;
  if (seq > (newestSeen.get(id)?.seq ?? 0)) newestSeen.set(id, checkpoint);
}

async function store(workspaceId: number, checkpoints: Checkpoint[]): Promise<void> {
  await writeIn(workspaceId, async (tx) => {
    // Another instance, or an export, may have signed the same entry.
    for (const { seq, hash, at, signature } of checkpoints) {
      const create = { workspaceId, seq, hash, signedAt: new Date(at), signature };
      const where = { workspaceId_seq: { workspaceId, seq } };
      await tx.db.auditCheckpoint.upsert({ where, create, update: {} });
    }
  });
  checkpoints.forEach(remember);
}

/** Signs the entries after the newest checkpoint, for as long as they follow from it. */
export async function signNewEntries(workspaceId: number, stop?: AbortSignal): Promise<SignedLog> {
  const signer = signerOf(workspaceId);
  // Read in this order, none of the three can be ahead of the next unless someone has interfered.
  const seen = newestSeen.get(workspaceId);
  const row = await db().auditCheckpoint.findFirst({ where: { workspaceId }, orderBy: { seq: "desc" } });
  const { auditSeq, auditHash } = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } });
  const head = { seq: auditSeq, hash: auditHash };

  let newest = row ? signer.view(row) : undefined;
  if (seen && seen.seq > (newest?.seq ?? 0)) await store(workspaceId, [(newest = seen)]);
  const check = new ChainCheck(signer.publicKey);
  if (newest) check.startAfter(newest);
  if (check.problem) return { head, newest };
  if (newest) remember(newest);
  if (check.seq >= head.seq) return { head, newest };

  for await (const entries of readEntries(workspaceId, check.seq, head.seq)) {
    const signed: Checkpoint[] = [];
    for (const entry of entries) {
      check.add(entry);
      const due = entry.seq === head.seq ? entry.hash === head.hash : entry.seq % MAX_SPAN === 0;
      if (due && !check.problem) signed.push(signer.sign("checkpoint", entry, now()));
    }
    if (signed.length > 0) await store(workspaceId, signed);
    newest = signed.at(-1) ?? newest;
    if (check.problem || stop?.aborted) break;
  }
  return { head, newest };
}

export async function signEveryWorkspace(): Promise<void> {
  const failures: unknown[] = [];
  for (const { id, auditHash } of await db().workspace.findMany({ select: { id: true, auditHash: true } })) {
    if (newestSeen.get(id)?.hash === auditHash) continue;
    // One workspace's damaged rows must not leave the others unsigned.
    await signNewEntries(id, shuttingDown).catch((error: unknown) => failures.push(error));
  }
  if (failures.length > 0) throw failures[0];
}
