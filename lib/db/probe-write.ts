import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { config } from "@/lib/base/runtime/config";
import { database, type Database } from "./client";
import { DiskRefused } from "./failure";
import { write } from "./write";

/** Anyone may ask, and each probe flushes the disk. */
const FRESH_MS = 1000;
/** About what a batch of holds writes. */
const ROOM_BYTES = 256 * 1024;

/** The value must change, or SQLite writes nothing. An instance frozen in its own probe must not stall the others'. */
const FLIP: Record<Database["dialect"], string> = {
  sqlite: 'UPDATE "Instance" SET "probe" = 1 - "probe"',
  postgresql:
    'UPDATE "Instance" SET "probe" = 1 - "probe" WHERE "id" IN (SELECT "id" FROM "Instance" FOR UPDATE SKIP LOCKED)',
};

/** On a full disk one page can still fit into space that SQLite's log already has, when a call's pages do not. */
async function requireRoom(): Promise<void> {
  const path = join(config().dataDir, ".probe");
  try {
    await writeFile(path, Buffer.alloc(ROOM_BYTES), { mode: 0o600 }).finally(() => rm(path, { force: true }));
  } catch (error) {
    throw new DiskRefused(error);
  }
}

async function probe(): Promise<void> {
  const { dialect, run } = database();
  if (dialect === "sqlite") await requireRoom();
  await write(({ db }) => run(db, FLIP[dialect]));
}

let latest: { result: Promise<void>; until: number } | undefined;

/** Throws unless a write commits, or did a moment ago. It locks no workspace. */
export function probeWrite(): Promise<void> {
  if (latest && performance.now() < latest.until) return latest.result;
  const started = { until: Infinity, result: probe() };
  started.result = started.result.finally(() => (started.until = performance.now() + FRESH_MS));
  latest = started;
  return started.result;
}
