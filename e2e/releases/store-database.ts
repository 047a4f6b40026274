import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startServer } from "../support/server";
import { readEverything, reopen, stock } from "../support/stock";
import { sql, type Database } from "../support/storage";
import { verifyLog } from "../support/verify-log";
import { addWorkspace, setUpOwner } from "../support/workspace";
import { dump, STORED_SECRET as secret } from "./dump";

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

    writeFileSync(join(folder, `${database}.gz`), await dump(server.env));
    writeFileSync(join(folder, `${database}.json`), `${JSON.stringify(expected)}\n`);
  } finally {
    await server.stop();
  }
}
