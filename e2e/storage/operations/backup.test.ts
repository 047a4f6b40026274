import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, inject, onTestFinished } from "vitest";
import { prodWrite } from "../../support/agent";
import { cliJson, runCli } from "../../support/cli";
import { database, ownGate, ownServer, test } from "../../support/fixtures";
import { readEverything, reopen, stock, stockedCall } from "../../support/stock";
import { createStorage, sql } from "../../support/storage";
import { verifyLog } from "../../support/verify-log";
import { addWorkspace, setUpOwner } from "../../support/workspace";

async function stockedServer(options = {}) {
  const server = await ownServer(options);
  const workspace = await addWorkspace(server, await setUpOwner(server));
  const secret = server.env.HOLDPOINT_SECRET ?? readFileSync(join(server.dataDir, "secret"), "utf8");
  return { server, workspace, secret, stocked: await stock(workspace) };
}

async function emptyDatabase(secret: string) {
  const storage = await createStorage(database, inject("clusterUrl"));
  onTestFinished(storage.remove);
  return { ...storage.env, HOLDPOINT_SECRET: secret };
}

test("a backup taken under load restores whole, and what was open in it cannot be used again", async () => {
  const { server, workspace, secret, stocked } = await stockedServer();
  const { agent, admin, signIn } = reopen(server, stocked);
  const { approved, pending } = stocked.ids;
  const session = await workspace.session();
  const before = await readEverything(server, stocked);
  const file = join(server.dataDir, "backups", "it's monday.db");
  let isBusy = true;
  const load = (async () => {
    // Paced, so that the holds span the backup, and counted, so that a slow backup does not make more work.
    for (let n = 0; isBusy && n < 150; n++) await Promise.all([agent.hold(prodWrite({ n })), sleep(10)]);
  })();
  await cliJson(["backup", file], server.env).finally(() => (isBusy = false));
  await load;
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(await agent.retry(approved, stockedCall("approved"))).toMatchObject({ verdict: "allow" });

  const refusal = await server.cli(["restore", file]);
  expect(refusal.stderr).toContain(database === "sqlite" ? "Stop the server" : "Name an empty one");
  await server.kill();
  const target = database === "sqlite" ? {} : await emptyDatabase(secret);
  const restored = await server.cli(["restore", file, "--json"], target);
  expect(restored).toMatchObject({ code: 0, stderr: expect.stringContaining("revocations") });
  const { grants_ended, approvals_ended, replaced } = JSON.parse(restored.stdout);
  if (database === "sqlite") expect(existsSync(replaced)).toBe(true);
  await server.restart(target);

  const after = await readEverything(server, stocked);
  for (const list of [
    "members",
    "keys",
    "upstreams",
    "firewall/rules",
    "firewall/approvals?state=rejected",
    "settings",
  ])
    expect(after[list]).toEqual(before[list]);
  expect(after.audit).toEqual(expect.arrayContaining(before.audit));
  expect(after).toMatchObject({ "firewall/approvals?state=pending": [], "firewall/grants": [] });
  const all = [...after["firewall/approvals?state=expired"], ...after["firewall/approvals?state=approved"]];
  expect([grants_ended, approvals_ended]).toEqual([
    1,
    all.filter((one) => one.ended_reason === "restored").length,
  ]);
  // One moment of the database: every hold in it has its event, and no event is without its hold.
  const held = after["firewall/events"].filter(({ verdict }) => verdict === "pending_approval");
  expect(held).toHaveLength(all.length + 1);
  expect(await agent.poll(pending)).toMatchObject({ state: "expired", ended_reason: "restored" });
  for (const reply of [
    await agent.retry(approved, stockedCall("approved")),
    await agent.evaluate({ tool_name: "deploy" }),
  ])
    expect(reply).toMatchObject({ verdict: "pending_approval" });
  expect((await session.send("GET", "keys")).status).toBe(401);
  expect(await verifyLog(await signIn())).toMatchObject({ ok: true });
  expect((await workspace.addRule()).id).toBeGreaterThan(stocked.deletedRuleId);
  expect(await admin.list("audit?action=workspace_restore")).toHaveLength(1);
  // It starts several processes, one after another, which a busy machine makes slow.
}, 180_000);

test.runIf(database === "sqlite")(
  "a wrong file or secret is named, and the data stays as it was",
  async () => {
    const { server, workspace, agent } = await ownGate();
    const id = await agent.hold();
    const refund = { tool_name: "refund", arguments: { amount: 731 }, accepts_edits: true };
    const editable = { show_args: ["$"], editable_args: ["$.amount"] };
    await workspace.addRule({ tools: ["refund"], verdict: "pending_approval", ...editable });
    const edited = await agent.hold(refund);
    await workspace.admin.edit(edited, { "$.amount": 5 });
    const at = (name: string) => join(server.dataDir, name);
    await cliJson(["backup", at("good")], server.env);
    await server.terminate();
    writeFileSync(at("empty"), "");
    writeFileSync(at("text"), "not a database\n".repeat(100));
    writeFileSync(at("cut"), readFileSync(at("good")).subarray(0, 100_000));

    for (const [args, cause, env] of [
      [["backup", at("good")], "exists"],
      [["restore", at("absent")], "no database at"],
      [["restore", at("empty")], "not a Holdpoint database"],
      [["restore", at("text")], "not a database"],
      [["restore", at("cut")], "malformed"],
      [["restore", at("good")], "another secret", { HOLDPOINT_SECRET: "another-secret-".repeat(2) }],
      [["copy-to-postgres"], "DATABASE_URL"],
      [["copy-to-postgres", "mysql://127.0.0.1"], "postgresql://"],
    ] as const)
      expect(await server.cli([...args], env)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining(cause),
      });
    expect(readdirSync(server.dataDir).filter((name) => /^\.|replaced|copied/.test(name))).toEqual([]);
    await server.restart();
    expect(await agent.poll(id)).toMatchObject({ state: "pending" });

    await server.terminate();
    writeFileSync(at("holdpoint.db"), "damaged".repeat(1000));
    await cliJson(["restore", at("good")], server.env);
    await server.restart();
    expect(await agent.poll(id)).toMatchObject({ ended_reason: "restored" });
    expect(await agent.poll(edited)).toMatchObject({ ended_reason: "restored", edits: [{ after: 5 }] });
    expect(await agent.retry(edited, refund)).toMatchObject({ verdict: "pending_approval" });
  },
);

test.runIf(database === "postgresql")(
  "copy-to-postgres moves everything, open approvals included",
  async () => {
    const { server, workspace, secret, stocked } = await stockedServer({ database: "sqlite" });
    const { agent, admin } = reopen(server, stocked);
    const before = await readEverything(server, stocked);
    const target = await emptyDatabase(secret);
    const copy = ["copy-to-postgres", ` ${target.DATABASE_URL} `];
    expect((await server.cli(copy)).stderr).toContain("Stop the server");
    await server.kill();

    const { kept } = await cliJson(copy, server.env);
    const tables = await sql(
      server.env,
      "SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB '[A-Z]*'",
      kept,
    );
    const count = `SELECT ${tables.map(({ name }) => `CAST((SELECT COUNT(*) FROM "${name}") AS INT) AS "${name}"`)}`;
    expect(await sql(target, count)).toEqual(await sql(server.env, count, kept));
    expect(existsSync(join(server.dataDir, "holdpoint.db"))).toBe(false);
    expect((await runCli(["restore", kept], target)).stderr).toContain("already holds");
    await server.restart(target);

    expect(await readEverything(server, stocked)).toEqual(before);
    expect(await agent.retry(stocked.ids.approved, stockedCall("approved"))).toMatchObject({
      verdict: "allow",
    });
    expect((await workspace.addRule()).id).toBeGreaterThan(stocked.deletedRuleId);
    expect(await (await workspace.session()).get("audit/status")).toMatchObject({ intact: true });
    expect(await admin.approve(stocked.ids.pending)).toMatchObject({ state: "approved" });
  },
);
