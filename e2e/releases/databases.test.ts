import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, inject, onTestFinished, test } from "vitest";
import { Agent } from "../support/agent";
import { database } from "../support/fixtures";
import { newInstance } from "../support/instance";
import { readEverything, reopen, stockedCall } from "../support/stock";
import { createStorage, sql } from "../support/storage";
import { verifyLog } from "../support/verify-log";
import { RELEASES, storedFile } from "./stored";

test.for(RELEASES)("a database stored by %s opens whole and works", async (release) => {
  const read = (extension: string) => readFileSync(storedFile(release, `${database}.${extension}`));
  const { secret, publicKey, stocked, lists } = JSON.parse(read("json").toString());
  const storage = await createStorage(database, inject("clusterUrl"));
  const server = await newInstance({ ...storage.env, HOLDPOINT_SECRET: secret });
  onTestFinished(() => server.kill().then(storage.remove));
  if (database === "sqlite") writeFileSync(join(storage.dataDir, "holdpoint.db"), gunzipSync(read("gz")));
  else await sql(storage.env, gunzipSync(read("gz")).toString());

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
