import { setTimeout as sleep } from "node:timers/promises";
import { tooMany } from "@/lib/base/wire/error";

/** A key may spend a quarter of its thread's time on being judged. */
const OWED_PER_MS = 4;
/** What a key may owe before it rests, and the most that it rests for. */
const FREE_MS = 20;
const MAX_REST_MS = 150;
const MAX_WAIT_MS = 10_000;

/** When each key's work so far is paid for. */
const paidAt = new Map<number, number>();
const rests = new Map<number, Promise<unknown>>();

function charge(keyId: number, started: number, ended: number): void {
  const owedBefore = Math.max((paidAt.get(keyId) ?? 0) - started, 0);
  const owed = Math.min(owedBefore + (OWED_PER_MS - 1) * (ended - started), MAX_REST_MS);
  paidAt.set(keyId, ended + owed);
  if (owed <= FREE_MS) return;
  const rest = sleep(owed).then(() => rests.delete(keyId));
  rests.set(keyId, rest);
}

/**
 * Runs a key's synchronous work. If its calls take long, the key rests for longer still, so that many costly calls at
 * once delay their own key and no other. The time decides only when a call is judged, never its verdict.
 */
export async function paced<T>(keyId: number, work: () => T): Promise<T> {
  const asked = performance.now();
  while (rests.has(keyId)) {
    await rests.get(keyId);
    if (performance.now() - asked > MAX_WAIT_MS) {
      const message = "This call waited 10 s behind its key's other costly calls. Send fewer at once.";
      throw tooMany("too_much_work", message, 1000);
    }
  }
  const started = performance.now();
  try {
    return work();
  } finally {
    charge(keyId, started, performance.now());
  }
}
