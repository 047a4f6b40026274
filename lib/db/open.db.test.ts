import { spawnSync } from "node:child_process";
import { chownSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import { CLI, finish, NODE_FLAGS, spawnProgram } from "@/e2e/support/cli";
import { openOwn } from "@/e2e/support/open-own";
import { ownStorage } from "@/e2e/support/own-storage";
import { postgresBinaries, queryPostgres, startCluster, type Cluster } from "@/e2e/support/postgres";
import { createCertificate } from "@/e2e/support/receiver";
import type { Env } from "@/e2e/support/storage";
import { freePort, until } from "@/e2e/support/wait";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { db } from "./client";
import { names, withClient } from "./postgresql-client";

const PASSWORD = "hunter2-of-the-database";
const HOLDPOINT_SECRET = "a secret for these tests";

/** The sentence that a failed start prints. */
async function refusal(env: Env): Promise<string> {
  const error = await openOwn({ HOLDPOINT_SECRET, ...env }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(StartupError);
  expect(error.message).toMatch(/^[^\n]+\.$/);
  expect(error.message).not.toContain("hunter2");
  return error.message;
}

describe.runIf(inject("database") === "sqlite")("a start on SQLite names", () => {
  test("a folder that cannot be made, a file that cannot be opened and one that is no database", async () => {
    const env = await ownStorage();
    const at = (name: string) => join(env.HOLDPOINT_DATA_DIR, name);
    writeFileSync(at("holdpoint.db"), "not a database".repeat(100));
    mkdirSync(at("other/holdpoint.db"), { recursive: true });

    expect(await refusal(env)).toMatch(/file is not a database; restore a backup/);
    expect(await refusal({ HOLDPOINT_DATA_DIR: at("holdpoint.db/in") })).toMatch(
      /data folder .*: not a directory/,
    );
    expect(await refusal({ HOLDPOINT_DATA_DIR: at("other") })).toMatch(/this user may write to the file/);
  });

  test.runIf(spawnSync("prlimit", ["--version"]).status === 0)(
    "a disk that takes no more, in one line",
    async () => {
      const env = { ...(await ownStorage()), HOLDPOINT_SECRET, PORT: String(await freePort()) };
      const serve = ["--fsize=8192", process.execPath, ...NODE_FLAGS, CLI, "serve"];

      expect(await finish(spawnProgram("prlimit", serve, env))).toEqual({
        code: 1,
        stdout: "",
        stderr: expect.stringMatching(/^holdpoint: Cannot use the database .* the disk is not full[^\n]*\n$/),
      });
    },
  );
});

describe.runIf(inject("database") === "postgresql" && postgresBinaries())(
  "PostgreSQL with a private certificate",
  () => {
    let cluster: Cluster, certificate: Awaited<ReturnType<typeof createCertificate>>;
    const urlOf = (query: string, login = `gate:${PASSWORD}`, database = "gate") =>
      `postgresql://${login}@${new URL(cluster.url).host}/${database}?${query}`;
    const isEncrypted = async (url: string) =>
      withClient(url, (client) =>
        names(client, "SELECT ssl AS name FROM pg_stat_ssl WHERE pid = pg_backend_pid()"),
      );

    beforeAll(async () => {
      [cluster, certificate] = await Promise.all([startCluster(), createCertificate()]);
      const [{ data_directory: folder }] = await queryPostgres(cluster.url, "SHOW data_directory");
      const { uid, gid } = statSync(folder);
      for (const [name, text] of Object.entries({
        "server.crt": readFileSync(certificate.certFile),
        "server.key": readFileSync(certificate.keyFile),
        "pg_hba.conf": "host all postgres all trust\nhostssl all gate all scram-sha-256\n",
      })) {
        writeFileSync(join(folder, name), text, { mode: 0o600 });
        chownSync(join(folder, name), uid, gid);
      }
      for (const statement of [
        `CREATE ROLE gate LOGIN PASSWORD '${PASSWORD}'`,
        "CREATE DATABASE gate OWNER gate",
        "CREATE DATABASE replica OWNER gate",
        "ALTER DATABASE replica SET default_transaction_read_only = on",
        "ALTER SYSTEM SET ssl = on",
        "SELECT pg_reload_conf()",
      ])
        await queryPostgres(cluster.url, statement);
      await until("TLS", async () => (await queryPostgres(cluster.url, "SHOW ssl"))[0].ssl === "on");
    });
    afterAll(() => Promise.all([cluster?.remove(), certificate?.remove()]));

    test("is reached with sslmode=require, and with verify-full and its authority", async () => {
      await openOwn({ HOLDPOINT_SECRET, DATABASE_URL: urlOf("sslmode=require") });
      expect(await db().instance.count()).toBe(1);
      expect(await isEncrypted(urlOf(`sslmode=verify-full&sslrootcert=${certificate.certFile}`))).toEqual([
        true,
      ]);
    });

    test("is refused when another authority is named, or none", async () => {
      const other = await createCertificate();
      onTestFinished(other.remove);
      for (const query of [
        "sslmode=verify-full",
        `sslmode=verify-full&sslrootcert=${other.certFile}`,
        `sslmode=require&sslrootcert=${other.certFile}`,
      ])
        expect(await refusal({ DATABASE_URL: urlOf(query) }), query).toMatch(
          /self.signed certificate.*sslrootcert/,
        );
    });

    test("names each other cause of a failed start", async () => {
      const tls = "sslmode=require";
      const nobody = `postgresql://gate:${PASSWORD}@127.0.0.1:${await freePort()}/gate`;
      for (const [DATABASE_URL, cause] of [
        [nobody, "ECONNREFUSED"],
        [urlOf(tls, "gate:hunter2-wrong"), 'password authentication failed for user "gate"'],
        [urlOf(tls, "gate"), "check the user and password"],
        [urlOf(tls, undefined, "absent"), 'database "absent" does not exist'],
        [urlOf(tls, undefined, "replica"), "read-only transaction; connect to the primary"],
        [urlOf("sslmode=disable"), "whether it needs an sslmode"],
        [urlOf("sslmode=verify-full&sslrootcert=/absent.pem"), "/absent.pem"],
        [urlOf(tls, "gate:hunter2/x"), "percent-encode"],
      ])
        expect(await refusal({ DATABASE_URL })).toContain(cause);
      expect(await refusal({ DATABASE_URL: urlOf(tls), HOLDPOINT_DIRECT_DATABASE_URL: nobody })).toContain(
        "in HOLDPOINT_DIRECT_DATABASE_URL: connect ECONNREFUSED",
      );
      await queryPostgres(cluster.url.replace(/postgres$/, "gate"), 'REVOKE ALL ON "Instance" FROM gate');
      expect(await refusal({ DATABASE_URL: urlOf(tls) })).toContain("permission denied for table Instance");
    });
  },
);
