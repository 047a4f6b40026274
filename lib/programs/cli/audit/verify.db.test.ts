import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { rehash } from "@/e2e/support/forge";
import { insertWorkspace, openTestDatabase } from "@/e2e/support/open-database";
import { until } from "@/e2e/support/wait";
import { MAX_DEPTH, parseJson } from "@/lib/base/json/parse";
import { stringifyJson } from "@/lib/base/json/write";
import { db } from "@/lib/db/client";
import { write, writeIn } from "@/lib/db/write";
import { CSV_HEADER, toCsv } from "@/lib/features/audit/csv";
import { exportAudit } from "@/lib/features/audit/export";
import { audit, SYSTEM } from "@/lib/features/audit/record";
import { signEveryWorkspace, signNewEntries } from "@/lib/features/audit/sign";
import { signerOf } from "@/lib/features/audit/signer";
import { chainStatus } from "@/lib/features/audit/status";
import { verifyExport } from "./verify";

openTestDatabase();
const folder = mkdtempSync(join(tmpdir(), "holdpoint-audit-"));
afterAll(() => rmSync(folder, { recursive: true }));

const REASONS = [
  "fine",
  "=1+1",
  'two\r\nlines, "quoted"',
  "'-x",
  " @é 🐋\u2028;",
  "lone \ud800",
  "",
  "a;=1",
  "007",
];

function grow(id, count) {
  return writeIn(id, (tx) => {
    for (let index = 0; index < count; index++) {
      const details = { reason: REASONS[index % REASONS.length], cap: parseJson("12345678901234567890") };
      audit(tx, SYSTEM, "workspace_update", { type: "workspace", id, name: "Acme" }, details);
    }
  });
}

async function signedLog(count) {
  const id = await insertWorkspace();
  await grow(id, count);
  await signEveryWorkspace();
  return id;
}

const exported = async (id, format = "jsonl") => (await exportAudit(id, { format })).text();
const recordsOf = async (id) => (await exported(id)).trim().split("\n").map(parseJson);

function verify(id, text) {
  writeFileSync(join(folder, "export"), text);
  return verifyExport(join(folder, "export"), signerOf(id).publicKey);
}

const WRITERS = {
  jsonl: (records) => records.map((record) => `${stringifyJson(record)}\n`).join(""),
  csv: (records) => CSV_HEADER + toCsv(records),
};
const place = (records, seq) => records.findIndex((record) => record.seq === seq);
const edit = (records, seq, change = { details: { reason: "forged" } }) =>
  records.with(place(records, seq), { ...records[place(records, seq)], ...change });
const remove = (records, seq) => records.toSpliced(place(records, seq), 1);
const swap = (records, a, b) =>
  records
    .with(place(records, a), records[place(records, b)])
    .with(place(records, b), records[place(records, a)]);
const entries = (records) => records.filter((record) => !record.signature);
const oneMore = (records) => rehash([...entries(records), records[0]]).at(-1);

describe.each(["jsonl", "csv"])("a %s export", (format) => {
  let id, records, text;
  beforeAll(async () => {
    id = await signedLog(250);
    [records, text] = [await recordsOf(id), await exported(id, format)];
  });

  test.each([
    ["as it is", (text) => text],
    ["with CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["with a BOM", (text) => `\ufeff${text}`],
    ["without its last newline", (text) => text.trimEnd()],
    ["with blank lines", (text) => text.replaceAll("\n", "\n\n")],
  ])("verifies %s", async (_name, save) => {
    expect(await verify(id, save(text))).toMatchObject({
      ok: true,
      entries: 250,
      head_hash: records.at(-1).hash,
    });
  });

  test.each([
    ["an edit", (r) => edit(r, 150), "altered", 150],
    ["an edit of the first entry", (r) => edit(r, 1), "altered", 1],
    ["an edit of the last entry", (r) => edit(r, 250), "altered", 250],
    ["an edited number", (r) => edit(r, 150, { seq: 170 }), "altered", 150],
    [
      "an edit with a new hash",
      (r) => edit(r, 150, rehash(edit(r, 150))[place(r, 150)]),
      "altered",
      150,
      151,
    ],
    ["a removal", (r) => remove(r, 150), "removed", 150],
    ["a removal of the first entry", (r) => remove(r, 1), "removed", 1],
    ["a removal of the last entry", (r) => remove(r, 250), "removed", 250],
    ["a swap", (r) => swap(r, 150, 151), "reordered", 150],
    ["a swap across a checkpoint", (r) => swap(r, 100, 230), "reordered", 100],
    ["a move past its checkpoint", (r) => r.toSpliced(99, 2, r[100], r[99]), "reordered", 100],
    ["a removal with the rest renumbered", (r) => rehash(remove(r, 150)), "rewritten", 101, 200],
    ["a repeat", (r) => r.toSpliced(20, 0, r[19]), "added", 21],
    ["an edit with all later hashes", (r) => rehash(edit(r, 150)), "rewritten", 101, 200],
    ["an insertion with all later hashes", (r) => rehash(r.toSpliced(150, 0, r[0])), "rewritten", 101, 201],
    [
      "a rewrite without checkpoints",
      (r) => [...rehash(entries(edit(r, 150))), r.at(-1)],
      "rewritten",
      1,
      250,
    ],
    [
      "a rewrite of the checkpoints too",
      (r) =>
        rehash(edit(r, 150)).map((one, at, all) =>
          one.signature ? { ...one, hash: all[at - 1].hash } : one,
        ),
      "rewritten",
      101,
      200,
    ],
    ["a cut", (r) => r.slice(0, 50), "cut_short", 51],
    ["a cut at a checkpoint", (r) => r.slice(0, 101), "cut_short", 101],
    ["a cut of the end alone", (r) => r.slice(0, -1), "cut_short", 251],
    ["a cut of everything", () => [], "cut_short", 1],
    [
      "a checkpoint posing as the end",
      (r) => [...r.slice(0, 100), { ...r[100], type: "end" }],
      "rewritten",
      1,
      100,
    ],
    [
      "a later date on the end",
      (r) => r.with(-1, { ...r.at(-1), at: "2999-01-01T00:00:00.000Z" }),
      "altered",
      251,
    ],
    ["an entry after the end", (r) => [...r, oneMore(r)], "added", 251],
    ["an entry before the end", (r) => r.toSpliced(-1, 0, oneMore(r)), "added", 251],
  ])("fails on %s", async (_name, tamper, kind, entry, last_entry = entry) => {
    const result = await verify(id, WRITERS[format](tamper(records)));
    expect(result).toMatchObject({ ok: false, problem: { kind, entry, last_entry } });
  });

  test("fails on a renumbering after the last full span, and says how far it is proven", async () => {
    expect(await verify(id, WRITERS[format](rehash(remove(records, 230))))).toMatchObject({
      signed_through: 200,
      problem: { kind: "removed", message: expect.stringContaining("one from 201 on") },
    });
  });

  test("fails on a cut in a line, damaged text and another workspace's key", async () => {
    expect((await verify(id, text.slice(0, -40))).ok).toBe(false);
    expect((await verify(id, text.slice(0, text.indexOf("two")))).problem).toMatchObject({
      kind: "cut_short",
      entry: 3,
    });
    // In CSV, the first is the copy for spreadsheets, which no hash covers.
    expect((await verify(id, text.replace("=1+1", "=2+2"))).problem).toMatchObject({
      kind: "altered",
      entry: 2,
    });
    expect((await verify(id, text.replace("two", '"'))).problem).toMatchObject({ kind: "altered", entry: 3 });
    expect((await verify(id + 1, text)).problem).toMatchObject({ kind: "wrong_key" });
  });
});

describe("someone who can write to the database", () => {
  const rowsFrom = (id, seq) => ({ where: { workspaceId: id, seq: { gte: seq } } });
  const setHead = (db, id, { seq, hash }) =>
    db.workspace.update({ where: { id }, data: { auditSeq: seq, auditHash: hash } });

  async function rewrite(db, id, log) {
    const forged = rehash(edit(log, 110));
    for (const { seq, details, prev_hash, hash } of forged.slice(109)) {
      const data = { detailsJson: stringifyJson(details), prevHash: prev_hash, hash };
      await db.auditEntry.updateMany({ where: { workspaceId: id, seq }, data });
    }
    await setHead(db, id, forged.at(-1));
  }
  const dropCheckpoints = (db, id) => db.auditCheckpoint.deleteMany(rowsFrom(id, 101));

  test.each([
    ["rewrites the chain", rewrite, 101],
    ["also deletes its checkpoint", (...all) => rewrite(...all).then(() => dropCheckpoints(...all)), 101],
    [
      "also edits its checkpoint",
      async (db, id, log) => {
        await rewrite(db, id, log);
        const { hash } = rehash(edit(log, 110)).at(-1);
        await db.auditCheckpoint.updateMany({ ...rowsFrom(id, 101), data: { hash } });
      },
      101,
    ],
    [
      "rolls the log back to a checkpoint",
      async (db, id, log) => {
        await db.auditEntry.deleteMany(rowsFrom(id, 101));
        await dropCheckpoints(db, id);
        await setHead(db, id, log[99]);
      },
      101,
    ],
    ["deletes an entry", (db, id) => db.auditEntry.deleteMany({ where: { workspaceId: id, seq: 7 } }), 7],
    [
      "damages the JSON",
      (db, id) => db.auditEntry.updateMany({ ...rowsFrom(id, 9), data: { detailsJson: "{" } }),
      9,
    ],
  ])("%s, and gets no signature for it", async (_name, tamper, entry) => {
    const id = await signedLog(120);
    const log = entries(await recordsOf(id));
    await write(({ db }) => tamper(db, id, log));

    for (const added of [0, 5]) {
      await grow(id, added);
      await signEveryWorkspace();
      const status = await chainStatus(id);
      expect(status).toMatchObject({ intact: false, signed_through: entry > 100 ? 100 : 0 });
      if (added === 0) expect(status.broken_at).toBe(entry);
      expect(await exported(id)).not.toContain('"type":"end"');
      for (const format of ["jsonl", "csv"]) {
        expect((await verify(id, await exported(id, format))).problem.entry).toBe(status.broken_at);
      }
    }
  });

  test("rewrites the chain once an export has begun, and gets no signed end", async () => {
    const id = await signedLog(120);
    const log = entries(await recordsOf(id));
    const response = await exportAudit(id, { format: "jsonl" });
    await write(({ db }) => rewrite(db, id, log).then(() => dropCheckpoints(db, id)));
    expect(await response.text()).not.toContain('"type":"end"');
  });
});

test("a CSV export verifies as a spreadsheet saves it, but not with a column of notes", async () => {
  const id = await signedLog(10);
  const rows = parse(await exported(id, "csv"), { bom: true });
  for (const delimiter of [";", "\t"])
    expect(await verify(id, stringify(rows, { delimiter }))).toMatchObject({ ok: true, entries: 10 });
  const shuffled = rows.map((cells) => [...cells.toReversed(), ""]);
  expect(await verify(id, stringify(shuffled))).toMatchObject({ ok: true, entries: 10 });

  const noted = (at) => stringify(shuffled.with(at, shuffled[at].with(-1, "note")));
  await expect(verify(id, noted(0))).rejects.toThrow('the column "note"');
  expect((await verify(id, noted(3))).problem).toMatchObject({ kind: "altered", entry: 3 });
  await expect(verify(id, stringify(rows.map((cells) => cells.slice(1))))).rejects.toThrow(
    '"type" is missing',
  );
  await expect(verify(id, stringify(rows, { record_delimiter: "\r" }))).rejects.toThrow("carriage return");
});

test("an entry that wraps input of the greatest depth is signed and verifies", async () => {
  const id = await insertWorkspace();
  const after = parseJson("[".repeat(MAX_DEPTH) + "]".repeat(MAX_DEPTH));
  await writeIn(id, (tx) =>
    audit(tx, SYSTEM, "firewall_rule_create", { type: "rule", id, name: "" }, { after }),
  );
  for (const format of ["jsonl", "csv"]) expect((await verify(id, await exported(id, format))).ok).toBe(true);
});

describe("the status of a long log", () => {
  const settled = (id) =>
    until("the check", async () => {
      const status = await chainStatus(id);
      return status.intact !== null && status;
    });
  const forge = (id, seq) =>
    write(({ db }) =>
      db.auditEntry.updateMany({ where: { workspaceId: id, seq }, data: { action: "forged" } }),
    );

  test("is answered before the log is read, and then follows new entries", async () => {
    const id = await signedLog(600);
    expect(await chainStatus(id)).toMatchObject({ intact: null, entries: 600, signed_through: 0 });
    const { checked_at } = await settled(id);
    await grow(id, 3);
    for (const status of await Promise.all([chainStatus(id), chainStatus(id)]))
      expect(status).toMatchObject({ intact: true, signed_through: 603, checked_at });
    await grow(id, 3);
    await forge(id, 605);
    expect(await chainStatus(id)).toMatchObject({ intact: false, broken_at: 605 });
  });

  test.each([
    ["on request", (id) => chainStatus(id, { recheck: true })],
    ["after an hour", (id) => chainStatus(id, {}, new Date(Date.now() + 3_600_000))],
    ["once an export has met the break", exported],
  ])("reads old entries again only %s", async (_name, prompt) => {
    const id = await signedLog(600);
    await settled(id);
    await forge(id, 7);
    expect(await chainStatus(id)).toMatchObject({ intact: true });
    await prompt(id);
    expect(await settled(id)).toMatchObject({ intact: false, broken_at: 7 });
  });
});

test("signers at once store each checkpoint once, and a long log is exported whole", async () => {
  const id = await insertWorkspace();
  await grow(id, 1001);
  await Promise.all([signNewEntries(id), signNewEntries(id), signNewEntries(id)]);
  expect(await db().auditCheckpoint.count({ where: { workspaceId: id } })).toBe(11);
  expect(await verify(id, await exported(id))).toMatchObject({ ok: true, entries: 1001 });
});

test("entries that were signed long after their time show as a long wait", async () => {
  const id = await insertWorkspace();
  await writeIn(id, (tx) => {
    const yesterday = new Date(tx.now.getTime() - 86_400_000);
    audit({ ...tx, now: yesterday }, SYSTEM, "workspace_update", { type: "workspace", id, name: "Acme" });
  });
  expect((await verify(id, await exported(id))).longest_unsigned_seconds).toBeGreaterThan(86_000);
});
