import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { postgresBinaries } from "../support/postgres";
import { startServer } from "../support/server";
import { readEverything, reopen, stock } from "../support/stock";
import { sql, type Database } from "../support/storage";
import { verifyLog } from "../support/verify-log";
import { addWorkspace, setUpOwner } from "../support/workspace";

const secret = "a secret for stored test databases only";

/** Fills a database through the given build, and stores it with what its lists showed. */
export async function storeDatabase(database: Database, cli: string, folder: string) {
  const server = await startServer({ database, cli, env: { HOLDPOINT_SECRET: secret } });
  try {
    const stocked = await stock(await addWorkspace(server, await setUpOwner(server)));
    const { admin } = reopen(server, stocked);
    await verifyLog(admin);
    // Deadlines move to 2100 and shown arguments stay on open approvals alone, so that time changes nothing.
    const far = database === "sqlite" ? Date.UTC(2100, 0) : "'2100-01-01'";
    const { pending, approved } = stocked.ids;
    for (const statement of [
      `UPDATE "Approval" SET "expiresAt" = ${far}, "endsAt" = ${far} WHERE id = '${pending}'`,
      `UPDATE "Approval" SET "useBy" = ${far}, "endsAt" = ${far} WHERE state = 'approved' AND "claimedAt" IS NULL`,
      `DELETE FROM "ShownArgs" WHERE "approvalId" NOT IN ('${pending}', '${approved}')`,
      ...["Grant", "Invitation", "Session"].map((table) => `UPDATE "${table}" SET "expiresAt" = ${far}`),
    ])
      await sql(server.env, statement);
    const { public_key: publicKey } = await admin.get("audit/key");
    const expected = { secret, publicKey, stocked, lists: await readEverything(server, stocked) };
    await server.terminate();

    let stored: Buffer;
    if (database === "sqlite") {
      await sql(server.env, "PRAGMA wal_checkpoint(TRUNCATE)");
      stored = readFileSync(join(server.dataDir, "holdpoint.db"));
    } else {
      const options = ["--inserts", "--no-owner", "--no-privileges", server.env.DATABASE_URL];
      const dump = execFileSync(join(postgresBinaries(), "pg_dump"), options, { encoding: "utf8" });
      // Lines that start with a backslash are for psql, not for the server.
      stored = Buffer.from(dump.replace(/^\\.*$/gm, ""));
    }
    writeFileSync(join(folder, `${database}.gz`), gzipSync(stored));
    writeFileSync(join(folder, `${database}.json`), `${JSON.stringify(expected)}\n`);
  } finally {
    await server.stop();
  }
}
