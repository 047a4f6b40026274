import type { Member } from "@/lib/db/client";
import { quietHoursOf } from "./choices";
import { quietUntil } from "./quiet-hours";

/** The pause after a member's first, second and later messages. Holds that come during it share the next message. */
const PAUSE_SECONDS = [10, 30, 60];
/** After this long without a message, the pauses start again from the shortest. */
const CALM_SECONDS = 120;
const RETRY_SECONDS = [1, 5, 30, ...Array<number>(10).fill(60)];
const LONGEST_RETRY_SECONDS = 300;

/** For each kind: when the last message was sent, and how many came before it without a calm. */
type Sent = Partial<Record<string, { at: number; before: number }>>;
type Paced = Pick<Member, "sentJson" | "quietHoursJson">;

/** When the member may next be sent a digest. */
export function nextTimeFor(member: Paced, kind: string, now: Date): Date {
  const last = (JSON.parse(member.sentJson) as Sent)[kind];
  const pauseEnds = last ? last.at + (PAUSE_SECONDS[last.before] ?? 0) * 1000 : 0;
  const earliest = new Date(Math.max(now.getTime(), pauseEnds));
  return quietUntil(quietHoursOf(member), earliest) ?? earliest;
}

/** The member's `sentJson` after one more message. */
export function afterSending({ sentJson }: Paced, kind: string, now: Date): string {
  const sent = JSON.parse(sentJson) as Sent;
  const last = sent[kind];
  const inBurst = last && now.getTime() - last.at < CALM_SECONDS * 1000;
  const before = inBurst ? Math.min(last.before + 1, PAUSE_SECONDS.length - 1) : 0;
  return JSON.stringify({ ...sent, [kind]: { at: now.getTime(), before } });
}

/** New holds join a digest that waits, so its waits stay short. It ends with its holds, and is never given up. */
export function digestRetrySeconds(attempts: number): number {
  return RETRY_SECONDS[attempts] ?? LONGEST_RETRY_SECONDS;
}
