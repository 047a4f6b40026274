import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { addSeconds } from "@/lib/base/wire/time";
import { db, now, type OutboxMessage } from "@/lib/db/client";
import { selectRows } from "@/lib/db/select-rows";
import { writeIn, type Tx } from "@/lib/db/write";
import { isPending } from "@/lib/features/approvals/record";
import { afterAttempt, TRY_MS, withinDeadline, type Attempt } from "@/lib/features/outbox/attempt";
import {
  findChannel,
  listeningTo,
  noteChannelError,
  type Channel,
  type ChannelRow,
} from "@/lib/features/outbox/channel";
import { hasDue } from "@/lib/features/outbox/due";
import { ASKING_EVENTS, PENDING_EVENT } from "@/lib/features/outbox/webhook-events";
import { sendWebhook } from "./send";

const BATCH = 16;
/** If the process dies while sending, the messages come due again after this long. */
const LEASE_SECONDS = TRY_MS / 1000 + 3;

interface Lease {
  webhook: ChannelRow | null;
  messages: OutboxMessage[];
  until: Date;
  /** Ids of the approvals among them that are still pending. */
  pending: Set<string | null>;
}

interface Tried {
  message: OutboxMessage;
  outcome: Attempt;
}

/** Takes the due messages under the workspace's lock, so that no other instance sends them too. */
async function lease(tx: Tx): Promise<Lease> {
  const { workspace, now } = tx;
  const until = addSeconds(now, LEASE_SECONDS);
  const where = { workspaceId: workspace.id, destination: "webhook", nextAttemptAt: { lte: now } };
  const messages = await tx.db.outboxMessage.findMany({
    where,
    orderBy: { nextAttemptAt: "asc" },
    take: BATCH,
  });
  const ids = messages.map((message) => message.id);
  await tx.db.outboxMessage.updateMany({ where: { id: { in: ids } }, data: { nextAttemptAt: until } });
  const approvalIds = messages.flatMap((message) => message.approvalId ?? []);
  const approvals = await selectRows(tx.db, "approval", workspace.id, "id", approvalIds);
  const pending = new Set(
    approvals.filter((approval) => isPending(approval, now)).map((approval) => approval.id),
  );
  return { webhook: await findChannel(tx.db, workspace.id, "webhook"), messages, until, pending };
}

async function attempt({ webhook, pending }: Lease, message: OutboxMessage): Promise<Attempt> {
  if (ASKING_EVENTS.includes(message.event) && !pending.has(message.approvalId)) {
    return { result: "cancelled", error: "the approval had already ended" };
  }
  return withinDeadline(TRY_MS, (signal) => sendWebhook(webhook, message, signal));
}

/** Messages that fared alike share a statement, since the gate waits for this lock. */
async function record(tx: Tx, { until }: Lease, tried: Tried[]): Promise<void> {
  const alike = new Map<string, { ids: number[]; data: Partial<OutboxMessage> }>();
  for (const { message, outcome } of tried) {
    const data = afterAttempt(message, outcome, tx.now);
    const key = JSON.stringify(data);
    alike.set(key, { data, ids: [...(alike.get(key)?.ids ?? []), message.id] });
  }
  for (const { ids, data } of alike.values()) {
    const stillOurs = { id: { in: ids }, nextAttemptAt: until };
    await tx.db.outboxMessage.updateMany({ where: stillOurs, data });
  }
  const last = tried.findLast(({ outcome }) => outcome.result !== "cancelled");
  if (last) await noteChannelError(tx, "webhook", last.outcome.error ?? null);
  tx.notify("deliveries");
}

async function deliverDue(workspaceId: number): Promise<void> {
  // A plain read first, so that a workspace without a webhook pays no lock for it.
  while (!shuttingDown.aborted && (await hasDue(db(), workspaceId, "webhook", now()))) {
    const taken = await writeIn(workspaceId, lease);
    if (taken.messages.length === 0) return;
    const tried = await Promise.all(
      taken.messages.map(async (message) => ({ message, outcome: await attempt(taken, message) })),
    );
    await writeIn(workspaceId, (tx) => record(tx, taken, tried));
  }
}

export const webhookChannel: Channel = {
  kind: "webhook",
  deliver: deliverDue,
  reach: (workspace) =>
    Promise.resolve(listeningTo(workspace, PENDING_EVENT, ["webhook"]).length > 0 ? "team" : "nobody"),
};
