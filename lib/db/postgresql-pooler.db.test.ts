import { join } from "node:path";
import { describe, expect, inject, onTestFinished, test, vi } from "vitest";
import { directGate } from "@/e2e/support/direct-gate";
import { openOwn } from "@/e2e/support/open-own";
import { ownStorage } from "@/e2e/support/own-storage";
import { pgbouncerProgram, startPgbouncer } from "@/e2e/support/pgbouncer";
import { queryPostgres } from "@/e2e/support/postgres";
import { sql, type Env } from "@/e2e/support/storage";
import { until } from "@/e2e/support/wait";
import { log } from "@/lib/base/runtime/log";
import { decideByCallback } from "@/lib/features/approvals/decide";
import { tally } from "@/lib/features/events/tally";
import { onChange } from "./changes";
import { db } from "./client";
import { copyFromPostgresql } from "./copy-rows";
import { noticeChannel } from "./postgresql-notices";
import { write, writeIn } from "./write";

const TRANSACTION_MODE = "pool_mode = transaction";
/** Wipes a session after each transaction, as if every one went to another connection. */
const FORGETFUL = "server_reset_query_always = 1";

async function behind(env: Env, ...settings: string[]) {
  const pooler = await startPgbouncer(env.DATABASE_URL, ...settings);
  onTestFinished(pooler.stop);
  return pooler.url;
}

async function expectTimeouts(env: Env, url: string) {
  await openOwn({
    ...env,
    DATABASE_URL: `${url}?statement_timeout=2500&idle_in_transaction_session_timeout=2500`,
  });
  const { id } = await write(({ db }) => db.workspace.create({ data: { name: "A", createdAt: new Date() } }));
  const takeLock = `SELECT 1 FROM "Workspace" WHERE id = ${id} FOR UPDATE`;

  const results = await Promise.allSettled([
    db().$executeRaw`SELECT pg_sleep(20)`,
    write(({ db }) => db.$executeRaw`SELECT pg_sleep(20)`),
    // It holds the lock and waits for the lock, so only the database can end it.
    writeIn(id, () => queryPostgres(env.DATABASE_URL, `SET lock_timeout = '20s'; ${takeLock}`)),
  ]);

  const timedOut = { reason: { message: expect.stringContaining("statement timeout") } };
  expect(results).toMatchObject([timedOut, timedOut, { status: "rejected" }]);
  expect(String((results[2] as PromiseRejectedResult).reason)).not.toContain("lock timeout");
  expect(await writeIn(id, (tx) => tx.workspace.name)).toBe("A");
}

async function expectNotices(env: Env, schema: string) {
  let isHeard = false;
  onTestFinished(onChange("workspace:77", () => (isHeard = true)));
  const notice = JSON.stringify({ instance: "another", changes: [{ workspaceId: 77, topic: "events" }] });
  await until("another instance's notice", async () => {
    await sql(env, `SELECT pg_notify('${noticeChannel(schema)}', '${notice}')`);
    return isHeard;
  });
}

async function expectApprovedOnce() {
  const { workspaceId, hold, judge } = await directGate();
  const call = { tool_name: "deploy" };
  const id = await hold(call);
  await decideByCallback(workspaceId, id, { decision: "approved", reason: null });
  const retries = await Promise.all([judge(call, [id]), judge(call, [id])]);
  expect(retries.map(({ verdict }) => verdict)).toEqual(["allow", "pending_approval"]);
  await tally(workspaceId);
}

const isPostgresql = inject("database") === "postgresql";

test.runIf(isPostgresql)(
  "without a pooler, long statements and abandoned transactions are ended",
  async () => {
    const env = await ownStorage();
    await expectTimeouts(env, env.DATABASE_URL);
  },
);

describe.runIf(isPostgresql && (pgbouncerProgram || process.env.CI))("behind PgBouncer", () => {
  test.each([
    ["session", []],
    ["transaction", [TRANSACTION_MODE, FORGETFUL]],
  ])("in %s mode, long statements and abandoned transactions are ended", async (_mode, settings) => {
    const env = await ownStorage();
    await expectTimeouts(env, await behind(env, ...settings));
  });

  test("with its default settings, calls are gated and other instances are heard", async () => {
    const env = await ownStorage();
    (await openOwn({ ...env, DATABASE_URL: await behind(env) })).listen();
    await expectApprovedOnce();
    await expectNotices(env, "public");
  });

  test("in transaction mode, a direct address hears other instances, and a schema and backups work", async () => {
    const env = await ownStorage();
    const url = `${await behind(env, TRANSACTION_MODE, FORGETFUL)}?schema=gate`;
    (await openOwn({ ...env, DATABASE_URL: url, HOLDPOINT_DIRECT_DATABASE_URL: env.DATABASE_URL })).listen();
    await expectApprovedOnce();
    await expectNotices(env, "gate");

    await copyFromPostgresql(url, join(env.HOLDPOINT_DATA_DIR, "holdpoint.db"));
    expect(await sql({ HOLDPOINT_DATA_DIR: env.HOLDPOINT_DATA_DIR }, "SELECT id FROM Approval")).toHaveLength(
      2,
    );
  });

  test("in transaction mode with no direct address, it warns, gates calls and leaves nothing in the session", async () => {
    const env = await ownStorage();
    const url = await behind(env, TRANSACTION_MODE, "default_pool_size = 1");
    const database = await openOwn({ ...env, DATABASE_URL: url });
    const warn = vi.spyOn(log(), "warn");
    database.listen();
    await expectApprovedOnce();

    await until("the warning", () => warn.mock.calls.join().includes("HOLDPOINT_DIRECT_DATABASE_URL"));
    const session = `SELECT current_setting('statement_timeout') AS timeout,
      'holdpoint' IN (SELECT pg_listening_channels()) AS listening`;
    expect(await queryPostgres(url, session)).toEqual([{ timeout: "0", listening: false }]);
  });
});
