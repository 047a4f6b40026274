import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { onChange, type Change, type Topic } from "@/lib/db/changes";
import type { Caller } from "@/lib/features/access/caller";
import { OwnChanges } from "@/lib/features/approvals/own-changes";
import { memberOf } from "./with-member";

const PING_MS = 15_000;
/** The first change of a topic goes out at once; a burst of them, at most this often. */
const QUIET_MS: Record<Topic, number> = { approvals: 100, config: 150, deliveries: 500, events: 1000 };
/** Each of a reviewer's hints costs queries. */
const REVIEWER_QUIET_MS = 500;

/** Server-sent hints that something changed. They carry no data: the console reads it through the API. */
export function changeStream(request: Request, admitted: Caller): Response {
  const encoder = new TextEncoder();
  const quiet = new Map<Topic, { again: boolean; timer?: NodeJS.Timeout }>();
  const own = new OwnChanges();
  let member = admitted;
  let stop = (): void => {};

  const body = new ReadableStream<Uint8Array>({
    async start(controller) {
      let open = true;
      const send = (text: string): void => {
        if (open) controller.enqueue(encoder.encode(`data: ${text}\n\n`));
      };
      const close = (): void => {
        if (open) controller.close();
        stop();
      };
      const isNews = async (topic: Topic): Promise<boolean> => {
        // Their role may be what has changed. If they are no longer a member, the hint makes their console find out.
        if (topic === "config") member = await memberOf(request).catch(() => member);
        if (member.role !== "reviewer" || topic === "config") return true;
        return topic === "approvals" && own.anyFor(member);
      };
      const hint = (topic: Topic): void => {
        const resting = quiet.get(topic);
        if (resting) return void (resting.again = true);
        const rest: { again: boolean; timer?: NodeJS.Timeout } = { again: false };
        quiet.set(topic, rest);
        const wake = (): void => {
          quiet.delete(topic);
          if (rest.again) hint(topic);
        };
        isNews(topic).then((news) => {
          if (news) send(topic);
          if (open)
            rest.timer = setTimeout(wake, member.role === "reviewer" ? REVIEWER_QUIET_MS : QUIET_MS[topic]);
        }, close);
      };
      const hear = ({ topic, approvalId }: Change): void => {
        if (member.role === "reviewer") own.note(approvalId);
        hint(topic);
      };
      // Someone who has signed out or been removed stops hearing at the next ping.
      const ping = (current: Caller): void => {
        member = current;
        send("ping");
      };
      const pings = setInterval(() => memberOf(request).then(ping, close), PING_MS);
      const stopListening = onChange(`workspace:${member.workspaceId}`, hear);
      for (const signal of [request.signal, shuttingDown]) signal.addEventListener("abort", close);
      stop = () => {
        open = false;
        stopListening();
        clearInterval(pings);
        for (const { timer } of quiet.values()) clearTimeout(timer);
        shuttingDown.removeEventListener("abort", close);
      };
      // What a reviewer's queue holds now is no news.
      if (member.role === "reviewer") await own.anyFor(member).catch(close);
      send("ping");
      if (shuttingDown.aborted || request.signal.aborted) close();
    },
    cancel: () => stop(),
  });
  const headers = {
    "Content-Type": "text/event-stream",
    "Cache-Control": "no-store, no-transform",
    "X-Accel-Buffering": "no",
  };
  return new Response(body, { headers });
}
