import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { Agent } from "../support/agent";
import { readCatalogue } from "../support/catalogue";
import { ROOT } from "../support/cli";
import { database } from "../support/fixtures";
import { newInstance } from "../support/instance";
import { ownStorage } from "../support/own-storage";
import { readEverything, reopen, stockedCall } from "../support/stock";
import { createStorage, sql } from "../support/storage";
import { verifyLog } from "../support/verify-log";
import { loadDump } from "./dump";
import { RELEASES, storedFile, storedJson } from "./stored";

/** SHA-256 of what 0.1.0 wrote. The first four are byte for byte the files of its commit, eea35dd. */
const WRITTEN_BY_0_1_0 = {
  "sqlite.gz": "042c625abc0acf341f454e5972b0cc60d30df067da51cee48d950fff2c5c2f9a",
  "sqlite.json": "07fc1982a0f48645b4335022ef8c635ed897a0adbcf8da6b58ccabae905aae82",
  "postgresql.gz": "369ff2947ae8cef1b1f575126a07ee115461440fa578aae9ed1ccf7ad865b643",
  "postgresql.json": "4788eed9c849a3d5867fc943826bb5d29be8df5185cd2a74773a59de47af53d7",
  "votes/sqlite.gz": "ff3836e8f8df98478bd55e936994330015a73cca7b9e21d14a76c9f1114fc797",
  "votes/sqlite-backup.gz": "b3e5705bac6b841013048657dbe413be4e340941bfcae393afec82bad04f54b9",
  "votes/postgresql.gz": "f30d80b528fbe9620a44d75aa6f676c1341a36d7c8e3b3a70388f960fc47a09b",
  "votes/postgresql-backup.gz": "9d6ed8a0f8eafdd483f9c731d07fd5db9e2d58da4a9325826b4a6f116ef64565",
};

test.for(Object.entries(WRITTEN_BY_0_1_0).filter(([name]) => name.includes(database)))(
  "%s of 0.1.0 has not been stored again",
  ([name, hash]) => {
    expect(
      createHash("sha256")
        .update(readFileSync(storedFile("0.1.0", name)))
        .digest("hex"),
    ).toBe(hash);
  },
);

test.for(RELEASES)("a database stored by %s has that release's migrations and no others", async (release) => {
  const [stored, migrated] = [await ownStorage(), await ownStorage()];
  await loadDump(stored, storedFile(release, `${database}.gz`));
  const paths = Object.keys(storedJson(release, "migrations.json"))
    .filter((path) => path.includes(database))
    .sort();
  for (const path of paths) await sql(migrated, readFileSync(join(ROOT, path), "utf8"));

  expect(await readCatalogue(stored)).toEqual(await readCatalogue(migrated));
  expect(await sql(stored, 'SELECT "name" FROM "_migrations" ORDER BY 1')).toEqual(
    paths.map((path) => ({ name: basename(path) })),
  );
});

test.for(RELEASES)("a database stored by %s opens whole and works", async (release) => {
  const { secret, publicKey, stocked, lists } = storedJson(release, `${database}.json`);
  const storage = await createStorage(database, inject("clusterUrl"));
  const server = await newInstance({ ...storage.env, HOLDPOINT_SECRET: secret });
  onTestFinished(() => server.kill().then(storage.remove));
  await loadDump(storage.env, storedFile(release, `${database}.gz`));

  await server.start();

  // Later releases may add fields, and may lose none.
  expect(await readEverything(server, stocked)).toMatchObject(lists);
  const { workspace, agent, signIn } = reopen(server, stocked);
  const retry = async (state: string) => (await agent.retry(stocked.ids[state], stockedCall(state))).verdict;
  await workspace.callback(stocked.ids.pending, { decision: "approved" });
  expect(await Promise.all(["pending", "approved", "claimed", "rejected"].map(retry))).toEqual([
    "allow",
    "allow",
    "pending_approval",
    "deny",
  ]);
  expect(await agent.evaluate({ tool_name: "deploy", arguments: { again: true } })).toMatchObject({
    verdict: "allow",
  });
  expect(await agent.evaluate({ tool_name: "search", agent_run_id: "run-1", cost_cents: 0.7 })).toMatchObject(
    { verdict: "deny" },
  );
  const revoked = new Agent(server.url, stocked.revokedKey);
  expect((await revoked.send("POST", "evaluate", { tool_name: "search" })).status).toBe(401);
  expect((await workspace.addRule()).id).toBeGreaterThan(stocked.deletedRuleId);
  expect(await verifyLog(await signIn(), publicKey)).toMatchObject({ ok: true });
});
