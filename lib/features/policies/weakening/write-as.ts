import { ApiError } from "@/lib/base/wire/error";
import { writeIn, type Tx } from "@/lib/db/write";
import type { Caller } from "@/lib/features/access/caller";
import { tally } from "@/lib/features/events/tally";
import { loadPolicies, policiesOf } from "../in-force";
import { compare } from "./compare";
import { readConfiguration, readToolsSeen } from "./configuration";
import { CONFIRM_HEADER } from "./view";

/**
 * A member's change to what the gate is configured with. If they asked to confirm it and it lets more calls
 * through, it is rolled back and refused with an account of that, until they send the account's digest.
 */
export async function writeAs<T>(caller: Caller, work: (tx: Tx) => Promise<T>): Promise<T> {
  const { workspaceId, confirmation } = caller;
  // Brings the tools seen up to date, for this account or a dry run's.
  await tally(workspaceId);
  if (confirmation === undefined) return writeIn(workspaceId, work);

  return writeIn(workspaceId, async (tx) => {
    const before = await readConfiguration(tx, await policiesOf.current(tx));
    const result = await work(tx);
    const after = await readConfiguration(tx, await loadPolicies(tx.db, workspaceId));
    const weakening = compare(before, after, await readToolsSeen(tx));
    if (!weakening || weakening.digest === confirmation) return result;
    const message = `${weakening.losses[0]?.summary}. Nothing was saved. To go ahead, send the request again with the digest in ${CONFIRM_HEADER}.`;
    throw new ApiError(409, "confirmation_required", message, { metadata: { weakening } });
  });
}
