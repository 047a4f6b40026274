import { hash, randomUUID } from "node:crypto";
import pg from "pg";
import { log } from "@/lib/base/runtime/log";
import { inherited } from "@/lib/base/runtime/shared";
import { announce, type Notice } from "./changes";
import type { Db } from "./client";
import { clientOptions, connectOnce } from "./postgresql-client";
import { isBehindPooler } from "./postgresql-session";

/** A notice holds under 8,000 bytes. */
const CHANGES_PER_NOTICE = 60;
const RECONNECT_MS = 500;
const instance = inherited("instance", randomUUID);

const TRIAL_MS = 3000;
const DEAF =
  "this instance hears no notices from others, so it learns of their changes late: behind a pooler in transaction " +
  "mode, set HOLDPOINT_DIRECT_DATABASE_URL to the same database without the pooler";

/** Channels belong to the database, which installations in several schemas may share. */
export function noticeChannel(schema: string): string {
  return schema === "public" ? "holdpoint" : `holdpoint_${hash("sha256", schema).slice(0, 16)}`;
}

export async function broadcast(db: Db, channel: string, changes: Notice[]): Promise<void> {
  for (let start = 0; start < changes.length; start += CHANGES_PER_NOTICE) {
    const notice = JSON.stringify({ instance, changes: changes.slice(start, start + CHANGES_PER_NOTICE) });
    await db.$executeRaw`SELECT pg_notify(${channel}, ${notice})`;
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

/**
 * Resolves once the listener has heard a notice that was sent as real ones are, which may be never. It uses a
 * channel of its own: in transaction mode, LISTEN stays behind in a session that the pooler gives to others.
 */
async function passTrial(listener: pg.Client, url: string): Promise<void> {
  const channel = `holdpoint_trial_${randomUUID().replaceAll("-", "")}`;
  const heard = new Promise((resolve) => listener.once("notification", resolve).once("end", resolve));
  await listener.query(`LISTEN ${channel}`);
  const sender = await connectOnce(url);
  await sender.query(`NOTIFY ${channel}`).finally(() => sender.end());
  const warning = setTimeout(() => log().warn(DEAF), TRIAL_MS).unref();
  await heard;
  clearTimeout(warning);
}

/** Passes on other instances' changes, reconnecting until the returned function is called. */
export function listenForNotices(
  channel: string,
  url: string,
  directUrl: string | null,
): () => Promise<void> {
  const options = clientOptions(directUrl ?? url);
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
    const listen = async (): Promise<void> => {
      await attempt.on("error", reconnect).on("end", reconnect).connect();
      if (directUrl || (await isBehindPooler(attempt))) await passTrial(attempt, url);
      await attempt.on("notification", receive).query(`LISTEN ${channel}`);
    };
    listen().catch(reconnect);
  }

  connect();
  return async () => {
    stopped = true;
    clearTimeout(retry);
    await client.end();
  };
}
