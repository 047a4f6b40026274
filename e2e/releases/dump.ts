import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { postgresBinaries } from "../support/postgres";
import { sql, type Env } from "../support/storage";

export const STORED_SECRET = "a secret for stored test databases only";

const sqliteFile = (env: Env): string => join(env.HOLDPOINT_DATA_DIR as string, "holdpoint.db");

/** A database that no server is using, compressed: SQLite's file, or PostgreSQL's SQL. */
export async function dump(env: Env): Promise<Buffer> {
  if (!env.DATABASE_URL) {
    await sql(env, "PRAGMA wal_checkpoint(TRUNCATE)");
    return gzipSync(readFileSync(sqliteFile(env)));
  }
  const options = ["--inserts", "--no-owner", "--no-privileges", env.DATABASE_URL];
  const text = execFileSync(join(postgresBinaries() ?? "", "pg_dump"), options, { encoding: "utf8" });
  // Lines that start with a backslash are for psql, not for the server.
  return gzipSync(text.replace(/^\\.*$/gm, ""));
}

/** Fills an empty database from a file that `dump` made. */
export async function loadDump(env: Env, path: string): Promise<void> {
  const bytes = gunzipSync(readFileSync(path));
  if (env.DATABASE_URL) await sql(env, bytes.toString());
  else writeFileSync(sqliteFile(env), bytes);
}
