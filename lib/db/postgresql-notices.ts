import { randomUUID } from "node:crypto";
import pg from "pg";
import { log } from "@/lib/base/runtime/log";
import { inherited } from "@/lib/base/runtime/shared";
import { announce, type Notice } from "./changes";
import type { Db } from "./client";

/** A notice holds under 8,000 bytes. */
const CHANGES_PER_NOTICE = 60;
const RECONNECT_MS = 500;
const instance = inherited("instance", randomUUID);

export async function broadcast(db: Db, changes: Notice[]): Promise<void> {
  for (let start = 0; start < changes.length; start += CHANGES_PER_NOTICE) {
    const notice = JSON.stringify({ instance, changes: changes.slice(start, start + CHANGES_PER_NOTICE) });
    await db.$executeRaw`SELECT pg_notify('holdpoint', ${notice})`;
  }
}

function receive({ payload }: pg.Notification): void {
  try {
    const notice = JSON.parse(payload ?? "") as { instance: string; changes: Notice[] };
    if (notice.instance !== instance) announce(notice.changes);
  } catch (error) {
    log().warn({ err: error }, "ignored an unreadable notice");
  }
}

/** Passes on other instances' changes, reconnecting until the returned function is called. */
export function listenForNotices(options: pg.ClientConfig): () => Promise<void> {
  let client: pg.Client;
  let retry: NodeJS.Timeout | undefined;
  let stopped = false;

  function connect(): void {
    const attempt = (client = new pg.Client(options));
    const reconnect = (): void => {
      if (stopped || retry || client !== attempt) return;
      attempt.end().catch(() => {});
      retry = setTimeout(() => {
        retry = undefined;
        connect();
      }, RECONNECT_MS);
    };
    attempt.on("notification", receive).on("error", reconnect).on("end", reconnect);
    attempt
      .connect()
      .then(() => attempt.query("LISTEN holdpoint"))
      .catch(reconnect);
  }

  connect();
  return async () => {
    stopped = true;
    clearTimeout(retry);
    await client.end();
  };
}
