import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { onChange, type Topic } from "@/lib/db/changes";
import type { Caller } from "@/lib/features/access/caller";
import { memberOf } from "./with-member";

const PING_MS = 15_000;
/** The first change of a topic goes out at once; a burst of them, at most this often. */
const QUIET_MS: Record<Topic, number> = { approvals: 100, config: 150, deliveries: 500, events: 1000 };

/** Server-sent hints that something changed. They carry no data: the console reads it through the API. */
export function changeStream(request: Request, member: Caller): Response {
  const encoder = new TextEncoder();
  const quiet = new Map<Topic, { again: boolean; timer: NodeJS.Timeout }>();
  let stop = (): void => {};

  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      let open = true;
      const send = (text: string): void => controller.enqueue(encoder.encode(`data: ${text}\n\n`));
      const hint = (topic: Topic): void => {
        const resting = quiet.get(topic);
        if (resting) return void (resting.again = true);
        send(topic);
        const wake = (): void => {
          quiet.delete(topic);
          if (rest.again) hint(topic);
        };
        const rest = { again: false, timer: setTimeout(wake, QUIET_MS[topic]) };
        quiet.set(topic, rest);
      };
      const close = (): void => {
        if (open) controller.close();
        stop();
      };
      // Someone who has signed out or been removed stops hearing at the next ping.
      const pings = setInterval(() => memberOf(request).then(() => open && send("ping"), close), PING_MS);
      const stopListening = onChange(`workspace:${member.workspaceId}`, ({ topic }) => hint(topic));
      for (const signal of [request.signal, shuttingDown]) signal.addEventListener("abort", close);
      stop = () => {
        open = false;
        stopListening();
        clearInterval(pings);
        for (const { timer } of quiet.values()) clearTimeout(timer);
        shuttingDown.removeEventListener("abort", close);
      };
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
