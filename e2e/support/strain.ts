// Ways to tie a server up, for the tests of its limits and for the `neighbour` benchmark.
import { request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import Sqlite from "libsql";
import pg from "pg";
import type { Api, Json } from "./api";
import { sql, type Env } from "./storage";

export const MIB = 1024 * 1024;

/** Opens many requests at once, each on its own connection. With `body`, each stops one byte short of its end. */
export function openRequests(caller: Api, count: number, path: string, body?: Buffer) {
  const replies: { status: number; retryAfter?: string; body: Json }[] = [];
  const length = body && { "content-type": "application/json", "content-length": body.length + 1 };
  const options = { method: body ? "POST" : "GET", agent: false, headers: { ...caller.headers, ...length } };
  const requests = Array.from({ length: count }, () => {
    const outgoing = request(new URL(path, caller.base), options, async (reply) => {
      const retryAfter = reply.headers["retry-after"];
      replies.push({ status: reply.statusCode as number, retryAfter, body: await json(reply) });
      outgoing.destroy();
    });
    outgoing.setHeader("connection", "keep-alive").on("error", () => {});
    if (body) outgoing.write(body);
    else outgoing.end();
    return outgoing;
  });
  return { replies, close: () => requests.forEach((outgoing) => outgoing.destroy()) };
}

/** Locks a workspace's row, or all of SQLite, as another program might. Gives the function that lets go. */
export async function lockWorkspace(env: Env, id: number) {
  if (!env.DATABASE_URL) {
    const file = new Sqlite(join(env.HOLDPOINT_DATA_DIR as string, "holdpoint.db"));
    file.exec("PRAGMA busy_timeout = 5000; BEGIN IMMEDIATE");
    return async () => {
      file.exec("ROLLBACK");
      file.close();
    };
  }
  const client = new pg.Client(env.DATABASE_URL);
  await client.connect();
  await client.query(`BEGIN; SELECT 1 FROM "Workspace" WHERE id = ${id} FOR UPDATE`);
  return () => client.end();
}

/** Makes a workspace's pending holds overdue, all at one moment. */
export function lapseHolds(env: Env, workspaceId: number) {
  return sql(env, `UPDATE "Approval" SET "expiresAt" = "createdAt" WHERE "workspaceId" = ${workspaceId}`);
}
