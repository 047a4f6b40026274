import type { Db, OutboxMessage } from "@/lib/db/client";
import type { Recipient } from "@/lib/features/approvals/audience";
import type { Attempt } from "@/lib/features/outbox/attempt";
import type { Destination } from "@/lib/features/outbox/kinds";
import type { Digest } from "./digest";

/**
 * A kind of channel that speaks to one member. Who is told, when and how often is the same for all of them. Holds are
 * queued for it while `isSetUp` says so.
 */
export interface PersonalChannel {
  kind: Destination;
  /** Loads what it needs once, and returns the test of whether a member can be reached. */
  reachableIn: (from: Db, workspaceId: number) => Promise<(memberId: number) => boolean>;
  /** One try, which must end soon after the signal aborts. */
  send: (to: Recipient, digest: Digest, signal: AbortSignal) => Promise<Attempt>;
  /** One try at a message that is not for a member, such as an invitation. */
  sendOther?: (message: OutboxMessage, signal: AbortSignal) => Promise<Attempt>;
}
