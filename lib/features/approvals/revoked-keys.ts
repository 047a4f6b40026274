// A key may have 10,000 holds, too many to withdraw in the transaction that revokes it. Until they are all
// withdrawn, the gate refuses the key's claims, and a decision withdraws its hold instead of deciding it.
import { db, type Key } from "@/lib/db/client";
import { inChunks } from "@/lib/db/in-chunks";
import { writeIn, type Tx } from "@/lib/db/write";
import { SYSTEM } from "@/lib/features/audit/record";
import type { Actor } from "@/lib/features/audit/view";
import { endGrants } from "@/lib/features/grants/end";
import type { ApprovalRow } from "./record";
import { withdraw, withdrawChunk } from "./withdraw";

/** Each can hold a model's whole answer. */
const PARKED_CHUNK = 20;

function revokerOf({ revokerJson }: Key): Actor {
  return revokerJson ? (JSON.parse(revokerJson) as Actor) : SYSTEM;
}

/** Ends some of what a revoked key has open, and returns how much. With nothing left, it marks the key as done. */
async function endChunk(tx: Tx, key: Key): Promise<number> {
  const where = { keyId: key.id };
  const ended =
    (await withdrawChunk(tx, where, "key_revoked", revokerOf(key))) +
    (await tx.db.parkedCompletion.deleteMany({ where, limit: PARKED_CHUNK })).count;
  if (ended > 0) return ended;
  await endGrants(tx, where, "key_revoked", revokerOf(key));
  await tx.db.key.updateMany({ where: { id: key.id }, data: { revokerJson: null } });
  return 0;
}

export async function finishRevocation(key: Key): Promise<void> {
  if (key.revokerJson) await inChunks(() => writeIn(key.workspaceId, (tx) => endChunk(tx, key)));
}

/** Takes up the revocations that a crash, a shutdown or an outage cut short. */
export async function finishRevocations(): Promise<void> {
  for (const key of await db().key.findMany({ where: { revokerJson: { not: null } } }))
    await finishRevocation(key);
}

export async function withdrawAheadOfTurn(tx: Tx, { id, keyId }: ApprovalRow): Promise<void> {
  const key = await tx.db.key.findUniqueOrThrow({ where: { id: keyId } });
  await withdraw(tx, { id }, "key_revoked", revokerOf(key));
}
