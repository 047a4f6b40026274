import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/base/runtime/log";
import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { inTurn } from "@/lib/base/runtime/turns";
import { found } from "@/lib/base/wire/error";
import { onChange } from "@/lib/db/changes";
import { db, now } from "@/lib/db/client";
import { sharedCommit } from "@/lib/db/shared-commit";
import { sharedRead } from "@/lib/db/shared-read";
import type { Caller } from "@/lib/features/access/caller";
import { expireOnAsking } from "./expire";
import { findApprovalsById, isApprovalId } from "./find";
import { isOverdue, type Approval } from "./record";
import { requireVisible } from "./visibility";

/** In case another process's notice is lost. */
const RECHECK_MS = 5000;
/** How exact `last_asked_at` is. Finer would make a write of every poll. */
const ASKED_RESOLUTION_MS = 15_000;

const TICK_MS = 200;

/** Work that can wait falls due on a common tick, so that thousands of waiting agents share a few queries. */
const untilTick = (): number => TICK_MS - (performance.now() % TICK_MS);

const readRow = sharedRead(findApprovalsById, (row) => row.id);

/** An overdue approval is expired before anyone is told so, and no decision can land after that. */
export async function readApproval(workspaceId: number, id: string): Promise<Approval> {
  const approval = found(isApprovalId(id) ? await readRow(workspaceId, id) : null, "approval");
  if (!isOverdue(approval, now())) return approval;
  await expireOnAsking(workspaceId, id);
  return found(await readRow(workspaceId, id), "approval");
}

export async function readAsMember(caller: Caller, id: string): Promise<Approval> {
  const approval = await readApproval(caller.workspaceId, id);
  await requireVisible(db(), caller, approval);
  return approval;
}

const markAsked = sharedCommit<string, null>(async (tx, ids) => {
  await tx.db.approval.updateMany({ where: { id: { in: ids } }, data: { lastAskedAt: tx.now } });
  return ids.map(() => null);
});

/** Notes that the agent still cares. Nothing depends on it, so no reply waits for it. */
export function noteAsked(approval: Approval): void {
  if (approval.state !== "pending" || now().getTime() - approval.lastAskedAt.getTime() < ASKED_RESOLUTION_MS)
    return;
  sleep(untilTick())
    .then(() => (shuttingDown.aborted ? null : markAsked(approval.workspaceId, approval.id)))
    .catch((error: unknown) => log().warn({ err: error }, "could not note a poll"));
}

/** Not a listener each: adding one to a signal takes longer the more it has. */
const waiting = new Set<() => void>();
shuttingDown.addEventListener("abort", () => waiting.forEach((stir) => stir()));

/** Answers once the approval is not pending, `seconds` have passed, or the caller or server leaves. */
export async function awaitApproval(
  workspaceId: number,
  id: string,
  seconds: number,
  caller: { signal: AbortSignal },
): Promise<Approval> {
  if (seconds <= 0) {
    const approval = await readApproval(workspaceId, id);
    noteAsked(approval);
    return approval;
  }
  // Asked for only now: a request makes its signal on first use, which costs as much as the read.
  const { signal } = caller;
  const deadline = performance.now() + seconds * 1000;
  let wake = (): void => {};
  const stir = (): void => wake();
  const stopListening = onChange(`approval:${id}`, stir);
  signal.addEventListener("abort", stir);
  waiting.add(stir);
  try {
    for (;;) {
      // Made before the read, so that a change in between still wakes it.
      const woken = new Promise<void>((resolve) => (wake = resolve));
      const approval = await readApproval(workspaceId, id);
      const left = deadline - performance.now();
      if (!signal.aborted) noteAsked(approval);
      if (approval.state !== "pending" || left <= 0 || signal.aborted || shuttingDown.aborted)
        return approval;
      const timer = setTimeout(
        stir,
        Math.min(left, RECHECK_MS - TICK_MS + untilTick(), approval.expiresAt.getTime() - now().getTime()),
      );
      await woken;
      clearTimeout(timer);
      await new Promise<void>((resume) => inTurn(`polls of ${workspaceId}`, resume));
    }
  } finally {
    stopListening();
    signal.removeEventListener("abort", stir);
    waiting.delete(stir);
  }
}
