import { EventEmitter } from "node:events";
import { BroadcastChannel } from "node:worker_threads";
import { shared } from "@/lib/base/runtime/shared";

export type Topic = "approvals" | "events" | "config" | "deliveries";

/** A hint that something was committed. It carries no state: listeners read the database. */
export interface Change {
  workspaceId: number;
  topic: Topic;
  approvalId?: string;
}

/** What instances tell each other: a change, or the name of a request that its client has cancelled. */
export type Notice = Change | { cancelled: string };

const emitter = shared("changes", () => new EventEmitter().setMaxListeners(0));

function emit(change: Notice): void {
  if ("cancelled" in change) return void emitter.emit("cancelled", change.cancelled);
  emitter.emit(`topic:${change.topic}`, change);
  if (change.approvalId) emitter.emit(`approval:${change.approvalId}`, change);
  emitter.emit(`workspace:${change.workspaceId}`, change);
}

export function announce(notices: Notice[]): void {
  notices.forEach(emit);
  if (notices.length > 0) emitter.emit("announced", notices);
}

/** From now on, what one of the server's threads announces is heard in all that have called this. */
export function shareNotices(): void {
  const threads = new BroadcastChannel("holdpoint notices").unref();
  threads.onmessage = (message) => (message as { data: Notice[] }).data.forEach(emit);
  emitter.on("announced", (notices) => threads.postMessage(notices));
}

type Channel = `topic:${Topic}` | `approval:${string}` | `workspace:${number}`;

/** Returns the function that stops listening. */
export function onChange(channel: Channel, listener: (change: Change) => void): () => void {
  emitter.on(channel, listener);
  return () => emitter.off(channel, listener);
}

export function onCancellation(listener: (name: string) => void): () => void {
  emitter.on("cancelled", listener);
  return () => emitter.off("cancelled", listener);
}
