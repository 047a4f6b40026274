import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/base/runtime/log";
import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { db, now, type Workspace } from "@/lib/db/client";
import { writeIn } from "@/lib/db/write";
import { rolesThatCan } from "@/lib/features/access/roles";
import { withinDeadline, type Attempt } from "@/lib/features/outbox/attempt";
import { isSetUp, type Channel, type Reach } from "@/lib/features/outbox/channel";
import { mutedKinds } from "./choices";
import { digestOf } from "./digest";
import { gatherNews } from "./gather-news";
import type { PersonalChannel } from "./personal-channel";
import { endTurn, SEND_MS, takeTurn, type Turn } from "./turn";

const ROUND = 200;
/** For one workspace and kind. Mail servers limit the connections of one sender. */
const AT_ONCE = 8;
/** What was gathered longer ago than this is gathered again before it is sent. */
const FRESH_MS = 1000;
const LOOK_EVERY_MS = 250;

const cancelled = (error: string): Attempt => ({ result: "cancelled", error });

async function attempt(channel: PersonalChannel, turn: Turn, signal: AbortSignal): Promise<Attempt> {
  const { workspace, message, member, news } = turn;
  if (!isSetUp(workspace, channel.kind)) return cancelled("the channel is no longer set up");
  if (message.memberId === null && channel.sendOther) return channel.sendOther(message, signal);
  if (!member) return cancelled("the member had left");
  if (news?.length === 0) return cancelled("no hold was waiting for the member any more");
  if (news && mutedKinds(member).includes(channel.kind))
    return cancelled("the member turned the channel off");
  const digest = digestOf(`${message.messageId}.${message.lastNoticeId ?? 0}`, workspace, news ?? []);
  return channel.send({ memberId: member.id, ...member.user }, digest, signal);
}

async function send(channel: PersonalChannel, turn: Turn): Promise<void> {
  const outcome = await withinDeadline(SEND_MS, (signal) => attempt(channel, turn, signal)).catch(
    (error: unknown): Attempt => {
      log().error({ err: error, channel: channel.kind }, "a message could not be made");
      return { result: "retry", error: "the message could not be made: Holdpoint's log has the cause" };
    },
  );
  await writeIn(turn.workspace.id, (tx) => endTurn(tx, turn, outcome)).catch((error: unknown) =>
    log().warn({ err: error, workspace_id: turn.workspace.id }, "delivery was interrupted"),
  );
}

/** Each message ends by itself, so a slow recipient takes up one place and delays no other. */
async function deliver(channel: PersonalChannel, workspaceId: number): Promise<void> {
  const sending = new Set<Promise<unknown>>();
  const start = (turn: Turn): void => {
    const sent: Promise<unknown> = send(channel, turn).finally(() => sending.delete(sent));
    sending.add(sent);
  };
  try {
    while (!shuttingDown.aborted) {
      const due = await db().outboxMessage.findMany({
        where: { workspaceId, destination: channel.kind, nextAttemptAt: { lte: now() } },
        orderBy: { nextAttemptAt: "asc" },
        take: ROUND,
      });
      if (due.length === 0 && sending.size === 0) return;
      if (due.length === 0) await sleep(LOOK_EVERY_MS);
      const news = await gatherNews(workspaceId, due);
      const staleAt = performance.now() + FRESH_MS;
      while (due.length > 0 && performance.now() < staleAt && !shuttingDown.aborted) {
        const next = due.splice(0, AT_ONCE - sending.size);
        const turns = await writeIn(workspaceId, async (tx) => {
          const taken: (Turn | null)[] = [];
          for (const message of next) taken.push(await takeTurn(tx, message, news.get(message.id)));
          return taken;
        });
        for (const turn of turns) if (turn) start(turn);
        if (sending.size === AT_ONCE) await Promise.race(sending);
      }
    }
  } finally {
    await Promise.all(sending);
  }
}

async function reach(channel: PersonalChannel, workspace: Workspace): Promise<Reach> {
  if (!isSetUp(workspace, channel.kind)) return "nobody";
  const canReach = await channel.reachableIn(db(), workspace.id);
  const deciders = await db().member.findMany({
    where: { workspaceId: workspace.id, role: { in: rolesThatCan("approvals:decide") } },
    select: { id: true, role: true, mutedChannels: true },
  });
  const told = deciders.filter((member) => canReach(member.id) && !mutedKinds(member).includes(channel.kind));
  if (told.length === 0) return "nobody";
  return told.every(({ role }) => role === "reviewer") ? "reviewers" : "team";
}

export function asChannel(channel: PersonalChannel): Channel {
  return {
    kind: channel.kind,
    deliver: (workspaceId) => deliver(channel, workspaceId),
    reach: (workspace) => reach(channel, workspace),
  };
}
