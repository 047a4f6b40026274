import { onChange } from "./changes";
import { database, db, type Database, type Db } from "./client";
import type { Tx } from "./write";

/** How long a change made by another process can go unnoticed outside a transaction. */
const RECHECK_MS = 500;

export interface WorkspaceCache<T> {
  /** For reads: current on this instance, and at most half a second behind any other. */
  recent: (workspaceId: number) => Promise<T>;
  /** For writes: exactly what the locked workspace had when the transaction began. */
  current: (tx: Tx) => Promise<T>;
}

interface Entry<T> {
  loaded?: { version: number; value: T };
  check?: { until: number; value: Promise<T> };
}

/** Caches something built from a workspace's configuration, for as long as its `configVersion` stands. */
export function workspaceCache<T>(load: (db: Db, workspaceId: number) => Promise<T>): WorkspaceCache<T> {
  const byDatabase = new WeakMap<Database, Map<number, Entry<T>>>();

  function entryOf(workspaceId: number): Entry<T> {
    const entries = byDatabase.get(database()) ?? new Map<number, Entry<T>>();
    const entry = entries.get(workspaceId) ?? {};
    byDatabase.set(database(), entries.set(workspaceId, entry));
    return entry;
  }

  async function atVersion(from: Db, workspaceId: number, version: number): Promise<T> {
    const entry = entryOf(workspaceId);
    if (entry.loaded?.version === version) return entry.loaded.value;
    const value = await load(from, workspaceId);
    entry.loaded = { version, value };
    return value;
  }

  async function recheck(workspaceId: number): Promise<T> {
    const row = await db().workspace.findUnique({
      where: { id: workspaceId },
      select: { configVersion: true },
    });
    return atVersion(db(), workspaceId, row?.configVersion ?? 0);
  }

  onChange("topic:config", ({ workspaceId }) => delete entryOf(workspaceId).check);

  return {
    current: (tx) => atVersion(tx.db, tx.workspace.id, tx.workspace.configVersion),
    recent: (workspaceId) => {
      const entry = entryOf(workspaceId);
      if (!entry.check || entry.check.until < performance.now()) {
        entry.check = { until: performance.now() + RECHECK_MS, value: recheck(workspaceId) };
        // A failure is not kept, so that an outage ends when the database is back.
        entry.check.value.catch(() => delete entry.check);
      }
      return entry.check.value;
    },
  };
}
