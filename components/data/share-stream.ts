import { followStream, SILENCE_MS } from "./live-stream";

type Message = { claim: number } | { hint: string } | { leaving: true };

/**
 * A browser allows six connections to a server, so a workspace's tabs share one stream. The tab
 * opened or woken last holds it and relays its hints. Web Locks would need HTTPS; this does not.
 */
export function shareStream(workspaceId: number, onHint: (hint: string) => void): () => void {
  const channel = new BroadcastChannel(`holdpoint-stream-${workspaceId}`);
  const post = (message: Message): void => channel.postMessage(message);
  const listeners = new AbortController();
  let held: { claim: number; stream: AbortController } | null = null;
  let takeover: ReturnType<typeof setTimeout> | undefined;

  const release = (): void => {
    clearTimeout(takeover);
    held?.stream.abort();
    held = null;
  };
  const lead = (): void => {
    release();
    held = { claim: Date.now() + Math.random(), stream: new AbortController() };
    post({ claim: held.claim });
    void followStream((hint) => {
      post({ hint });
      onHint(hint);
    }, held.stream.signal);
  };
  const leave = (): void => {
    if (held) post({ leaving: true });
    release();
  };

  channel.onmessage = ({ data }: MessageEvent<Message>) => {
    if ("hint" in data) onHint(data.hint);
    if (held && !("claim" in data && data.claim > held.claim)) return;
    release();
    takeover = setTimeout(lead, ("leaving" in data ? 0 : SILENCE_MS) + Math.random() * 300);
  };
  const { signal } = listeners;
  document.addEventListener("visibilitychange", () => document.hidden || lead(), { signal });
  addEventListener("pageshow", (event) => event.persisted && lead(), { signal });
  addEventListener("online", lead, { signal });
  addEventListener("pagehide", leave, { signal });
  lead();

  return () => {
    leave();
    listeners.abort();
    channel.close();
  };
}
