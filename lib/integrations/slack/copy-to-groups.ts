import type { Group } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import { loadRoster } from "@/lib/features/access/roster";
import { groupsOf } from "@/lib/features/approvals/audience";
import { isPending, type Approval } from "@/lib/features/approvals/record";
import { maySee } from "@/lib/features/approvals/visibility";
import { newMessage } from "@/lib/features/outbox/message";
import { ASKING_EVENTS } from "@/lib/features/outbox/webhook-events";
import { MAIN } from "./posts";

/** The hold's groups, less those from all of whose members it is hidden, as by another rule or a quarantine. */
async function groupsToTell({ db }: Tx, approval: Approval, names: string[]): Promise<Group[]> {
  const { workspaceId } = approval;
  const groups = await db.group.findMany({ where: { workspaceId, name: { in: names } } });
  const team = [...(await loadRoster(db, workspaceId)).values()];
  return groups.filter(({ name }) => {
    const members = team.filter((member) => member.groups.includes(name));
    return members.length === 0 || members.some((member) => maySee(member, approval));
  });
}

/**
 * A hold's messages are queued with no recipient. Before the first is sent, each becomes the main channel's, and is
 * copied for the groups' channels that it concerns, so that a channel that refuses the app holds up no other.
 */
export async function copyToGroups(tx: Tx, approval: Approval, mainChannel: string): Promise<void> {
  const { db, now } = tx;
  const { id: approvalId, workspaceId } = approval;
  const fresh = await db.outboxMessage.updateManyAndReturn({
    where: { workspaceId, approvalId, destination: "slack", status: "pending", recipient: null },
    data: { recipient: MAIN },
  });
  const names = groupsOf(approval);
  if (fresh.length === 0 || names.length === 0) return;
  const groups = await groupsToTell(tx, approval, names);
  const posts = await db.slackPost.findMany({ where: { approvalId, recipient: { not: MAIN } } });
  const channelsOf = (only: string | null): string[] =>
    groups.flatMap(({ name, slackChannel }) =>
      slackChannel && slackChannel !== mainChannel && (only ?? name) === name ? slackChannel : [],
    );
  const data = fresh.flatMap(({ event, groupName, nextAttemptAt }) => {
    const asks = ASKING_EVENTS.includes(event);
    if (asks && !isPending(approval, now)) return [];
    const recipients = asks ? channelsOf(groupName) : posts.map(({ recipient }) => recipient);
    const copy = { approvalId, groupName, nextAttemptAt };
    return [...new Set(recipients)].map((recipient) => ({
      ...newMessage(tx, "slack", event),
      ...copy,
      recipient,
    }));
  });
  await db.outboxMessage.createMany({ data });
}
