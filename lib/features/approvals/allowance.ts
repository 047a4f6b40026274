import { LRUCache } from "lru-cache";
import { tooMany, type ApiError } from "@/lib/base/wire/error";
import type { Tx } from "@/lib/db/write";

const MAX_PENDING_PER_KEY = 10_000;

/** By a key's hash: its pending holds when last counted, less the holds that its workspace had made by then. */
const counted = new LRUCache<string, number>({ max: 10_000 });

/**
 * For one transaction: a function that takes room for a key's new holds, or says that there is none. The key cannot
 * have gained more holds than its whole workspace has made, so they are counted only when that bound nears the limit.
 */
export function holdAllowance(
  tx: Tx,
): (key: { id: number; hash: string }, holds: number) => Promise<boolean> {
  const madeBefore = tx.workspace.holdsMade;
  const exact = new Map<number, number>();
  const taken = new Map<number, number>();
  return async ({ id, hash }, holds) => {
    const wanted = (taken.get(id) ?? 0) + holds;
    const fits = (pending = Infinity): boolean => pending + wanted <= MAX_PENDING_PER_KEY;
    if (!exact.has(id) && !fits((counted.get(hash) ?? Infinity) + madeBefore)) {
      const pending = await tx.db.approval.count({
        where: { keyId: id, state: "pending", endsAt: { gt: tx.now } },
      });
      exact.set(id, pending);
      counted.set(hash, pending - madeBefore);
    }
    if (exact.has(id) && !fits(exact.get(id))) return false;
    taken.set(id, wanted);
    return true;
  };
}

export function tooManyHolds(): ApiError {
  const message = "This key has 10,000 pending holds. Decide or withdraw some before sending more.";
  return tooMany("too_many_pending", message, 60_000);
}
