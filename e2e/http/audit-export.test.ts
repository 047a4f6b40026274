import { createPublicKey, verify } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, onTestFinished } from "vitest";
import { prodWrite } from "../support/agent";
import { cliJson, runCli } from "../support/cli";
import { ownGate, test } from "../support/fixtures";
import { sql } from "../support/storage";
import { until } from "../support/wait";

async function saved(content: string | Buffer) {
  const folder = await mkdtemp(join(tmpdir(), "holdpoint-export-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "file"), content);
  return join(folder, "file");
}

const verifying = (file: string, key: string) => ["audit", "verify", file, "--public-key", key];

test("a reason that looks like a formula stays text in the CSV, which verifies", async ({ agent, admin }) => {
  const reasons = [
    '=HYPERLINK("https://example.com","ok")',
    "+1",
    "-1",
    "@SUM(A1)",
    "007",
    "1/2",
    "March 3",
    "TRUE",
  ];
  for (const reason of reasons) await admin.approve(await agent.hold(prodWrite({ reason })), reason);

  const { text, headers } = await admin.send("GET", "audit/export?format=CSV");
  expect(headers.get("content-disposition")).toMatch(/^attachment; filename=".+\.csv"$/);
  const rows = parse(text, { columns: true });
  const decisions = rows.filter(({ action }) => action === "firewall_approval_approve");
  expect(decisions.map(({ reason }) => reason)).toEqual(reasons.map((reason) => `'${reason}`));
  expect(decisions.map(({ details }) => JSON.parse(details).reason)).toEqual(reasons);
  expect(rows.flatMap(Object.values).filter((cell) => /^[=+\-@]/.test(cell))).toEqual([]);

  const { public_key } = await admin.get("audit/key");
  expect(await cliJson(verifying(await saved(text), public_key), {})).toMatchObject({ ok: true });
  expect((await admin.send("GET", "audit/export?format=xlsx")).status).toBe(400);
});

test("no formula starts after a semicolon, where some spreadsheets split cells", async ({ agent, admin }) => {
  await admin.approve(await agent.hold(), 'fine; really;=1+1; "@x');
  const { text } = await admin.send("GET", "audit/export?format=csv");
  expect(text).not.toMatch(/;[\s"]*[=+\-@]/);
  const rows = parse(text, { columns: true });
  const { reason, details } = rows.find(({ action }) => action === "firewall_approval_approve");
  expect(reason).toBe(`fine; really;'=1+1;' "@x`);
  expect(JSON.parse(details).reason).toBe('fine; really;=1+1; "@x');
  expect(rows[0].prev_hash).toBe(`'${"0".repeat(64)}`);
});

test("an export holds no argument and no credential of an agent's", async ({ agent, admin, rule }) => {
  const token = "c2VjcmV0LXRva2VuLTEyMzQ1Njc4OTA";
  await admin.put(`firewall/rules/${rule.id}`, { show_args: ["$"] });
  const call = prodWrite({ header: `Bearer ${token}`, table: "salaries" });
  const id = await agent.hold({ ...call, justification: `I have Bearer ${token}` });
  await admin.approve(id);
  for (const format of ["jsonl", "csv"]) {
    const { text } = await admin.send("GET", `audit/export?format=${format}`);
    expect(text).toContain(id);
    expect(text).not.toMatch(new RegExp(`${token}|salaries`));
  }
});

test("the command takes a key as people give it, and names what is wrong", async ({ agent, admin }) => {
  await admin.approve(await agent.hold(), "Planned change");
  const { text } = await admin.send("GET", "audit/export");
  const { public_key: key } = await admin.get("audit/key");
  const { entries, head_hash } = await admin.get("audit/status");
  const file = await saved(text);

  for (const given of [` ${key.toUpperCase().replace(/.{8}/g, "$& ")}\n`, await saved(`\ufeff${key}\r\n`)])
    expect(await cliJson(verifying(file, given), {})).toMatchObject({ ok: true, entries, head_hash });

  for (const [args, said] of [
    [verifying(await saved(text.replace("Planned", "Urgent")), key), `Entry ${entries} was altered.`],
    [verifying(file, key.slice(1)), "64 hexadecimal digits"],
    [verifying(await saved("name,age\n"), key), "not an audit export"],
    [verifying(await saved(Buffer.from(`\ufeff${text}`, "utf16le")), key), "not UTF-8"],
    [verifying(`${file}.gone`, key), "cannot be read"],
  ]) {
    const { code, stdout, stderr } = await runCli(args, {});
    expect([code, stdout + stderr]).toEqual([1, expect.stringContaining(said)]);
  }
});

test("the end's signature can be checked from the documented format alone", async ({ admin }) => {
  const { text } = await admin.send("GET", "audit/export");
  const { signature, ...end } = JSON.parse(text.trim().split("\n").at(-1));
  const x = Buffer.from((await admin.get("audit/key")).public_key, "hex").toString("base64url");
  const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
  const message = Buffer.from(JSON.stringify(end, Object.keys(end).sort()));
  expect(end.type).toBe("end");
  expect(verify(null, message, key, Buffer.from(signature, "hex"))).toBe(true);
});

test("the server signs unasked, and holds the log to that after a restart", async () => {
  const { server, workspace, admin } = await ownGate();
  const key = await admin.get("audit/key");
  const [last, previous] = await admin.list("audit");
  const lastRow = `WHERE "workspaceId" = ${workspace.id} AND seq = ${last.seq}`;
  await until(
    "a checkpoint",
    async () => (await sql(server.env, `SELECT seq FROM "AuditCheckpoint" ${lastRow}`))[0],
  );

  await server.kill();
  await sql(server.env, `DELETE FROM "AuditEntry" ${lastRow}`);
  await sql(
    server.env,
    `UPDATE "Workspace" SET "auditSeq" = ${previous.seq}, "auditHash" = '${previous.hash}' WHERE id = ${workspace.id}`,
  );
  await server.restart();

  expect(await admin.get("audit/key")).toEqual(key);
  expect(await admin.get("audit/status")).toMatchObject({ intact: false, broken_at: last.seq });
});
