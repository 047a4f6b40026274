import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { describe, expect, inject, onTestFinished, test } from "vitest";
import { loadDump, STORED_SECRET } from "@/e2e/releases/dump";
import { storedFile } from "@/e2e/releases/stored";
import { directGate } from "@/e2e/support/direct-gate";
import { openOwn } from "@/e2e/support/open-own";
import { ownStorage } from "@/e2e/support/own-storage";
import { queryPostgres } from "@/e2e/support/postgres";
import { sql, type Env } from "@/e2e/support/storage";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { tally } from "@/lib/features/events/tally";
import { db } from "./client";
import { copyFromPostgresql, copyToPostgresql } from "./copy-rows";

/** A database, and a role that does not own it. */
async function withRole() {
  const role = `role_${randomBytes(6).toString("hex")}`;
  await queryPostgres(inject("clusterUrl"), `CREATE ROLE ${role} LOGIN PASSWORD 'for-tests'`);
  onTestFinished(async () => void (await queryPostgres(inject("clusterUrl"), `DROP ROLE ${role}`)));
  const owner = await ownStorage();
  const url = Object.assign(new URL(owner.DATABASE_URL), { username: role, password: "for-tests" }).href;
  await sql(owner, "REVOKE ALL ON SCHEMA public FROM PUBLIC");
  return { role, owner, url, open: (query = "") => openOwn({ ...owner, DATABASE_URL: url + query }) };
}

const schemasWithTables = async (env: Env) =>
  (await sql(env, "SELECT schemaname FROM pg_tables WHERE tablename = 'Approval' ORDER BY 1")).map(
    ({ schemaname }) => schemaname,
  );

async function holdOne() {
  const { workspaceId, hold } = await directGate();
  await hold({ tool_name: "deploy" });
  await tally(workspaceId);
  return [await db().approval.count(), await db().seenTool.count()];
}

describe.runIf(inject("database") === "postgresql")("a role that does not own the database", () => {
  test("is told which right it lacks, and works with all rights on public", async () => {
    const { role, owner, open } = await withRole();
    const refusal = (pattern: RegExp) =>
      expect.toSatisfy((e) => e instanceof StartupError && pattern.test(e.message));

    await expect(open()).rejects.toEqual(refusal(/may use no schema/));
    await expect(open("?schema=public")).rejects.toEqual(refusal(/grant it USAGE and CREATE/));
    await expect(open("?schema=absent")).rejects.toEqual(refusal(/permission denied for database/));
    await sql(owner, `GRANT USAGE ON SCHEMA public TO ${role}`);
    await expect(open()).rejects.toEqual(refusal(/permission denied for schema public/));

    await sql(owner, `GRANT ALL ON SCHEMA public TO ${role}`);
    await open();
    expect(await holdOne()).toEqual([1, 1]);

    await sql(owner, `CREATE SCHEMA AUTHORIZATION ${role}`);
    await open();
    expect(await schemasWithTables(owner)).toEqual(["public"]);
  });

  test("works in a schema of its own, whose backup restores into a named one", async () => {
    const { role, owner, url, open } = await withRole();
    await sql(owner, `CREATE SCHEMA AUTHORIZATION ${role}; CREATE SCHEMA "Gate's two" AUTHORIZATION ${role}`);
    await open();
    expect(await holdOne()).toEqual([1, 1]);

    const [file, named] = [join(owner.HOLDPOINT_DATA_DIR, "backup.db"), "?schema=Gate's%20two"];
    await copyFromPostgresql(url, file);
    await copyToPostgresql(file, url + named);
    await open(named);

    expect(await holdOne()).toEqual([2, 2]);
    expect(await schemasWithTables(owner)).toEqual(["Gate's two", role]);
    expect(await sql(owner, `SELECT id FROM ${role}."Approval"`)).toHaveLength(1);
  });
});

test.runIf(inject("database") === "postgresql")(
  "a schema that 0.1.0 ignored does not hide its data after an upgrade",
  async () => {
    const env = { ...(await ownStorage()), HOLDPOINT_SECRET: STORED_SECRET } as Env;
    await loadDump(env, storedFile("0.1.0", "votes/postgresql.gz"));

    const named = { ...env, DATABASE_URL: `${env.DATABASE_URL}?schema=gate` };
    await expect(openOwn(named)).rejects.toThrow("remove schema=gate from DATABASE_URL");
    await openOwn({ ...env, DATABASE_URL: `${env.DATABASE_URL}?schema=public` });

    expect(await db().approval.count()).toBeGreaterThan(0);
  },
);
