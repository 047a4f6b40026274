import { setImmediate as nextTurn } from "node:timers/promises";
import { db, type AuditEntry } from "@/lib/db/client";
import { hashJson } from "@/lib/json/hash";
import { FIRST_PREV_HASH } from "./record";
import { auditView } from "./view";

const CHUNK = 500;

export type ChainStatus = { entries: number; head_hash: string; intact: boolean; broken_at: number | null };

/** The entries up to `lastSeq`, oldest first, a chunk in memory at a time. */
export async function* readChain(workspaceId: number, lastSeq: number): AsyncGenerator<AuditEntry> {
  for (let after = 0; after < lastSeq; after += CHUNK) {
    const seq = { gt: after, lte: Math.min(after + CHUNK, lastSeq) };
    yield* await db().auditEntry.findMany({ where: { workspaceId, seq }, orderBy: { seq: "asc" } });
    await nextTurn();
  }
}

function isSound(row: AuditEntry): boolean {
  try {
    const { hash, ...content } = auditView(row);
    return hashJson(content) === hash;
  } catch {
    return false;
  }
}

/** Recomputes every link, and names the first entry that is altered or missing. */
export async function chainStatus(workspaceId: number): Promise<ChainStatus> {
  const { auditSeq, auditHash } = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } });
  let sound = 0;
  let head = FIRST_PREV_HASH;
  for await (const row of readChain(workspaceId, auditSeq)) {
    if (row.seq !== sound + 1 || row.prevHash !== head || !isSound(row)) break;
    sound = row.seq;
    head = row.hash;
  }
  const intact = sound === auditSeq && head === auditHash;
  return {
    entries: auditSeq,
    head_hash: auditHash,
    intact,
    broken_at: intact ? null : Math.min(sound + 1, auditSeq),
  };
}
