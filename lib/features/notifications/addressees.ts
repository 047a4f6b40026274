import { setImmediate as nextTurn } from "node:timers/promises";
import { db, now, type Notice } from "@/lib/db/client";
import { selectRows } from "@/lib/db/select-rows";
import { audienceIn } from "@/lib/features/approvals/audience";
import { isPending } from "@/lib/features/approvals/record";
import { withVotes } from "@/lib/features/approvals/votes";
import { PENDING_EVENT } from "@/lib/features/outbox/webhook-events";
import type { News } from "./digest";

/** How many notices are loaded at once. */
export const NOTICE_PAGE = 100;
/** Requests get their turn this often, however many members each hold is compared with. */
const SLICE_MS = 3;

export interface Addressed extends News {
  noticeId: number;
  memberIds: number[];
}

/** Returns the function that says whom notices are for, as things now stand. It drops those of holds that have ended. */
export async function addresseesIn(
  workspaceId: number,
): Promise<(notices: Notice[]) => Promise<Addressed[]>> {
  const audience = await audienceIn(db(), workspaceId);
  const groups = await db().group.findMany({ where: { workspaceId }, include: { members: true } });
  const inGroup = new Map(
    groups.map(({ name, members }) => [name, new Set(members.map((each) => each.memberId))]),
  );
  return async (notices) => {
    const ids = notices.map(({ approvalId }) => approvalId);
    const rows = await selectRows(db(), "approval", workspaceId, "id", ids);
    const pending = rows.filter((row) => isPending(row, now()));
    const holds = new Map((await withVotes(db(), workspaceId, pending)).map((hold) => [hold.id, hold]));
    const addressed: Addressed[] = [];
    let restAt = 0;
    for (const { id, approvalId, event, groupName } of notices) {
      if (performance.now() > restAt) restAt = await nextTurn().then(() => performance.now() + SLICE_MS);
      const hold = holds.get(approvalId);
      if (!hold) continue;
      // A step may have fired already. Its group is told by the step's own notice, and must not hear twice.
      const memberIds = audience(event === PENDING_EVENT ? { ...hold, escalatedSeconds: 0 } : hold)
        .map(({ memberId }) => memberId)
        .filter((memberId) => groupName === null || inGroup.get(groupName)?.has(memberId));
      addressed.push({ noticeId: id, hold, event, groupName, memberIds });
    }
    return addressed;
  };
}
