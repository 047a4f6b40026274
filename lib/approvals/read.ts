import { onChange } from "@/lib/db/changes";
import { db, now } from "@/lib/db/client";
import { sharedCommit } from "@/lib/db/shared-commit";
import { writeIn } from "@/lib/db/write";
import { log } from "@/lib/runtime/log";
import { shuttingDown } from "@/lib/runtime/shutdown";
import { expireIfOverdue } from "./expire";
import { findApproval } from "./find";
import { isOverdue, type Approval } from "./record";

/** In case another process's notice is lost. */
const RECHECK_MS = 5000;
/** How exact `last_asked_at` is. Finer would make a write of every poll. */
const ASKED_RESOLUTION_MS = 15_000;

/** An overdue approval is expired before anyone is told so, and no decision can land after that. */
export async function readApproval(workspaceId: number, id: string): Promise<Approval> {
  const approval = await findApproval(db(), workspaceId, id);
  if (!isOverdue(approval, now())) return approval;
  return writeIn(workspaceId, async (tx) => {
    await expireIfOverdue(tx, id);
    return findApproval(tx.db, workspaceId, id);
  });
}

const markAsked = sharedCommit<string, null>(async (tx, ids) => {
  await tx.db.approval.updateMany({ where: { id: { in: ids } }, data: { lastAskedAt: tx.now } });
  return ids.map(() => null);
});

/** Notes that the agent still cares. Nothing depends on it, so no reply waits for it. */
export function noteAsked(approval: Approval): void {
  if (approval.state !== "pending" || now().getTime() - approval.lastAskedAt.getTime() < ASKED_RESOLUTION_MS)
    return;
  markAsked(approval.workspaceId, approval.id).catch((error: unknown) =>
    log().warn({ err: error }, "could not note a poll"),
  );
}

/** Answers once the approval is not pending, `seconds` have passed, or the caller or server leaves. */
export async function awaitApproval(
  workspaceId: number,
  id: string,
  seconds: number,
  signal: AbortSignal,
): Promise<Approval> {
  const deadline = performance.now() + seconds * 1000;
  let wake = (): void => {};
  const stir = (): void => wake();
  const stopListening = onChange(`approval:${id}`, stir);
  for (const source of [signal, shuttingDown]) source.addEventListener("abort", stir);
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
        Math.min(left, RECHECK_MS, approval.expiresAt.getTime() - now().getTime()),
      );
      await woken;
      clearTimeout(timer);
    }
  } finally {
    stopListening();
    for (const source of [signal, shuttingDown]) source.removeEventListener("abort", stir);
  }
}
