import { db } from "@/lib/db/client";
import type { Caller } from "@/lib/features/access/caller";
import { hiddenAmong, visibleTo } from "./visibility";

/** Of a larger burst, the count of pending holds tells enough. */
const MOST_IDS = 200;

/** Tells apart the changes to a reviewer's own holds, so that they do not learn even when others' holds come and go. */
export class OwnChanges {
  #ids = new Set<string>();
  #queue = "";

  note(approvalId: string | undefined): void {
    if (approvalId && this.#ids.size < MOST_IDS) this.#ids.add(approvalId);
  }

  /** Whether any of their holds has changed since this was last asked. */
  async anyFor(reviewer: Caller): Promise<boolean> {
    const ids = [...this.#ids];
    this.#ids.clear();
    const isHidden = await hiddenAmong(reviewer, ids);
    const before = this.#queue;
    this.#queue = JSON.stringify(
      await db().approval.aggregate({
        where: {
          ...(await visibleTo(reviewer, "pending")),
          workspaceId: reviewer.workspaceId,
          state: "pending",
        },
        _count: { seq: true, previousApprovalId: true },
        _max: { seq: true },
        _avg: { escalatedSeconds: true },
      }),
    );
    return this.#queue !== before || !ids.every(isHidden);
  }
}
