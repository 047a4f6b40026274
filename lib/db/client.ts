import type { LimitFunction } from "p-limit";
import type { Prisma, PrismaClient } from "@/generated/sqlite/client/client";
import { slot } from "@/lib/base/runtime/shared";
import type { Notice } from "./changes";

export type * from "@/generated/sqlite/client/client";

/** Both clients come from one file of models, so one's types serve for both. */
export type Db = Prisma.TransactionClient;

/** All that differs between SQLite and PostgreSQL. */
export interface Database {
  dialect: "sqlite" | "postgresql";
  /** Sees committed rows only. */
  reader: PrismaClient;
  writer: PrismaClient;
  /** Writers wait here, because Prisma gives up on a transaction that waits for a connection. */
  queue: LimitFunction;
  /**
   * Runs one of the few statements that every call needs by the shortest way, and gives the text of its `result`
   * column, if it has one. `$1`, `$2` and so on must first appear in that order.
   */
  run: (db: Db, sql: string, ...values: (string | number)[]) => Promise<string | undefined>;
  /** Keeps other writers out of the workspace until commit, then reads the database's clock. */
  lock: (db: Db, workspaceId: number) => Promise<Date>;
  /** The database's clock as last seen, for reads. */
  now: () => Date;
  /** Tells other instances of these changes when the transaction commits. */
  broadcast: (db: Db, changes: Notice[]) => Promise<void>;
  /** Starts hearing other instances' changes. */
  listen: () => void;
  close: () => Promise<void>;
}

export const { get: database, set: setDatabase } = slot<Database>("database");

/** For reads. Writes go through `write`. */
export function db(): Db {
  return database().reader;
}

export function now(): Date {
  return database().now();
}
