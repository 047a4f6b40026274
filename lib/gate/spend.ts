import { dayOf } from "@/lib/base/wire/time";
import type { Key, Spend } from "@/lib/db/client";
import { sharedCommit } from "@/lib/db/shared-commit";
import type { Tx } from "@/lib/db/write";

/** To a millionth of a cent, so that 0.1 and 0.2 do not pass a cap of 0.3. */
function sum(a: number, b: number): number {
  return Math.round((a + b) * 1e6) / 1e6;
}

/** Spend per key and run (per UTC day without a run). The workspace's lock keeps two calls from spending the same cent. */
export class SpendTotals {
  readonly #tx: Tx;
  readonly #totals = new Map<string, Spend>();
  readonly #unsaved = new Set<Spend>();

  constructor(tx: Tx) {
    this.#tx = tx;
  }

  async total(keyId: number, runId: string | null, plusCents: number): Promise<number> {
    const total = await this.#row(keyId, runId);
    // A run that keeps asking at its cap spends nothing, but is not idle: pruning it would lift the cap.
    if (total.usedDay < dayOf(this.#tx.now)) this.#unsaved.add(total);
    return sum(total.cents, plusCents);
  }

  async add(keyId: number, runId: string | null, cents: number): Promise<void> {
    const total = await this.#row(keyId, runId);
    total.cents = sum(total.cents, cents);
    this.#unsaved.add(total);
  }

  async save(): Promise<void> {
    const usedDay = dayOf(this.#tx.now);
    for (const { keyId, scope, cents } of this.#unsaved) {
      await this.#tx.db.spend.upsert({
        where: { keyId_scope: { keyId, scope } },
        create: { keyId, scope, cents, usedDay },
        update: { cents, usedDay },
      });
    }
  }

  async #row(keyId: number, runId: string | null): Promise<Spend> {
    const scope = runId === null ? `day:${this.#tx.now.toISOString().slice(0, 10)}` : `run:${runId}`;
    const name = `${keyId} ${scope}`;
    const total = this.#totals.get(name) ??
      (await this.#tx.db.spend.findUnique({ where: { keyId_scope: { keyId, scope } } })) ?? {
        keyId,
        scope,
        cents: 0,
        usedDay: dayOf(this.#tx.now),
      };
    this.#totals.set(name, total);
    return total;
  }
}

const commit = sharedCommit<Parameters<SpendTotals["add"]>, null>(async (tx, charges) => {
  const spend = new SpendTotals(tx);
  for (const charge of charges) await spend.add(...charge);
  await spend.save();
  return charges.map(() => null);
});

/** Records spend that is no call's own, such as a model's usage. */
export async function addSpend(key: Key, runId: string | null, cents: number): Promise<void> {
  if (cents > 0) await commit(key.workspaceId, [key.id, runId, cents]);
}
