import type { Db, OutboxMessage, SlackPost } from "@/lib/db/client";
import { ESCALATED_EVENT, REMINDER_EVENT } from "@/lib/features/outbox/webhook-events";

/** A message's `recipient`, and a post's, for the workspace's own channel. Others are groups' channels. */
export const MAIN = "";

/** Where the hold is already posted, these are replies to its post, because an update notifies nobody. */
export const REPLY_EVENTS = [REMINDER_EVENT, ESCALATED_EVENT];

export type Placed = Pick<OutboxMessage, "approvalId" | "recipient">;

/** Returns the function that gives the post which one of these messages is about, if it has been made. */
export async function postsFor(
  from: Db,
  messages: Placed[],
): Promise<(message: Placed) => SlackPost | undefined> {
  const ids = messages.flatMap(({ approvalId }) => approvalId ?? []);
  const posts = await from.slackPost.findMany({ where: { approvalId: { in: ids } } });
  const keyOf = ({ approvalId, recipient }: Placed): string => `${approvalId} ${recipient ?? MAIN}`;
  const byKey = new Map(posts.map((post) => [keyOf(post), post]));
  return (message) => byKey.get(keyOf(message));
}
