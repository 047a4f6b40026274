import type { Key } from "@/lib/db/client";
import { writeIn } from "@/lib/db/write";
import { keyActor } from "@/lib/features/audit/record";
import { expireIfOverdue } from "./expire";
import { findApproval, findOwnApproval } from "./find";
import { reviewParked } from "./parked";
import type { Approval } from "./record";
import { withdraw } from "./withdraw";

export function cancelApproval(key: Key, id: string): Promise<Approval> {
  return writeIn(key.workspaceId, async (tx) => {
    const { parkedId } = await findOwnApproval(tx.db, key, id);
    await expireIfOverdue(tx, id);
    await withdraw(tx, { id }, "withdrawn", keyActor(key));
    await reviewParked(tx, parkedId);
    return findApproval(tx.db, key.workspaceId, id);
  });
}
