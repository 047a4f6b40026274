import { db } from "@/lib/db/client";
import { problem, type ChainCheck } from "./check";
import type { LogRecord } from "./checkpoint";
import { readEntries } from "./read";
import type { SignedLog } from "./sign";
import { signerOf } from "./signer";

/**
 * Each entry past `start`, followed by its checkpoint if it has one. The newest is the one that signing
 * saw, so rows that are swapped during a long read still have to lead to it.
 */
async function* readRecords(
  workspaceId: number,
  { head, newest }: SignedLog,
  start: number,
): AsyncGenerator<LogRecord[]> {
  const { view } = signerOf(workspaceId);
  const newestSeq = newest?.seq ?? 0;
  let after = start;
  for await (const entries of readEntries(workspaceId, start, Math.max(head.seq, newestSeq))) {
    const last = entries.at(-1)?.seq ?? after;
    const seq = { gt: after, lte: Math.min(last, newestSeq - 1) };
    const checkpoints = (await db().auditCheckpoint.findMany({ where: { workspaceId, seq } })).map(view);
    if (newest && newestSeq > after && newestSeq <= last) checkpoints.push(newest);
    yield [...entries, ...checkpoints].sort((a, b) => a.seq - b.seq);
    after = last;
  }
  if (newest && newestSeq > after) yield [newest];
}

/**
 * Yields the log from where `check` stands, sound or not. Once it ends, `check.problem` is null only for
 * a log signed to its head.
 */
export async function* readChecked(
  workspaceId: number,
  log: SignedLog,
  check: ChainCheck,
): AsyncGenerator<LogRecord[]> {
  for await (const records of readRecords(workspaceId, log, check.seq)) {
    for (const record of records) check.add(record);
    yield records;
  }
  const { seq, hash, signedThrough } = check;
  if (seq < Math.max(log.head.seq, 1)) {
    check.problem ??= problem("removed", seq + 1, `Entry ${seq + 1} was removed.`);
  } else if (signedThrough !== log.head.seq || hash !== log.head.hash) {
    const first = Math.min(signedThrough + 1, log.head.seq + 1, seq);
    check.problem ??= problem("altered", first, "The log does not end where the workspace says it does.");
  }
}
