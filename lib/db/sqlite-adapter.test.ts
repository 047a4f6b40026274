// The adapter stands in for a client that Prisma does not document, and rewrites SQL that Prisma generates.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import Sqlite from "libsql";
import AsyncSqlite from "libsql/promise";
import { afterAll, beforeAll, expect, test } from "vitest";
import type { Database, Db } from "./client";
import { isDatabaseFailure } from "./failure";
import { fieldsOf } from "./models";
import { openSqlite, prepareSqlite } from "./sqlite";
import { requireUnused, sqliteFile } from "./sqlite-file";

const folder = mkdtempSync(join(tmpdir(), "holdpoint-adapter-"));
let sqlite: Database;
beforeAll(() => prepareSqlite(folder).then(() => void (sqlite = openSqlite(folder))));
afterAll(() => sqlite.close().then(() => rmSync(folder, { recursive: true })));

const createdAt = new Date("2030-01-02T03:04:05.678Z");
const add = (db: Db, name: string, more = {}) => db.workspace.create({ data: { name, createdAt, ...more } });
const names = async (name: object) =>
  (await sqlite.reader.workspace.findMany({ where: { name } })).map((row) => row.name);

test("Prisma's transaction runs on our connection, and takes raw statements back with its own", async () => {
  const failing = sqlite.writer.$transaction(async (db) => {
    const { id } = await add(db, "undone");
    await sqlite.run(db, 'UPDATE "Workspace" SET "name" = $1 WHERE "id" = $2', "undone too", id);
    expect(await db.workspace.findUnique({ where: { id } })).toMatchObject({ name: "undone too" });
    expect(await names({ startsWith: "undone" })).toEqual([]);
    throw new Error("on purpose");
  });
  await expect(failing).rejects.toThrow("on purpose");
  expect(await sqlite.writer.workspace.count({ where: { name: { startsWith: "undone" } } })).toBe(0);
  await expect(sqlite.run(sqlite.writer, "SELECT 1")).rejects.toThrow("The transaction is over");
});

test("the event loop turns while a write waits for the lock", async () => {
  const other = new Sqlite(sqliteFile(folder));
  other.exec("BEGIN IMMEDIATE");
  const writing = sqlite.writer.$transaction((db) => add(db, "waited"));
  for (let turn = 0; turn < 100; turn++) await nextTurn();
  expect(await names({ equals: "waited" })).toEqual([]);
  other.exec("ROLLBACK");
  other.close();
  await writing;
  expect(await names({ equals: "waited" })).toEqual(["waited"]);
});

test("libsql's promise API runs a statement of our kind of connection on another thread", async () => {
  const [holder, waiter] = [new Sqlite(sqliteFile(folder)), new Sqlite(sqliteFile(folder))];
  holder.exec("BEGIN IMMEDIATE");
  waiter.exec("PRAGMA busy_timeout = 5000");
  const waiting = AsyncSqlite.prototype.exec.call(waiter, "BEGIN IMMEDIATE; ROLLBACK");
  holder.exec("ROLLBACK");
  await expect(waiting).resolves.toBeUndefined();
  for (const connection of [holder, waiter]) connection.close();
});

test("a commit that fails is undone", async () => {
  const orphan = sqlite.writer.$transaction(async (db) => {
    await add(db, "with an orphan");
    await sqlite.run(db, "PRAGMA defer_foreign_keys = ON");
    await db.vote.create({
      data: { workspaceId: 1, approvalId: "none", via: "", decision: "", at: createdAt },
    });
  });
  await expect(orphan).rejects.toSatisfy(isDatabaseFailure);
  expect(await sqlite.writer.workspace.count({ where: { name: "with an orphan" } })).toBe(0);
});

test("Prisma reads its types from libsql's column types, and stores a time as milliseconds", async () => {
  const values = { talliedEventId: 2n ** 62n + 1n, callbackEnabled: false, useSeconds: 7 };
  const { id } = await sqlite.writer.$transaction((db) => add(db, "typed", values));
  expect(await sqlite.reader.workspace.findUnique({ where: { id } })).toMatchObject({ ...values, createdAt });
  const raw = 'SELECT "createdAt" || \'\' FROM "Workspace" WHERE "id" = $1';
  expect(await sqlite.run(sqlite.reader, raw, id)).toBe(String(createdAt.getTime()));
  expect(await sqlite.writer.workspace.updateMany({ where: { id }, data: values })).toEqual({ count: 1 });
});

test("libsql binds a list to $1, $2 by first appearance, and one may be repeated", async () => {
  expect(await sqlite.run(sqlite.reader, "SELECT $1 || $2 || $1", "a", "b")).toBe("aba");
});

test("Prisma writes `contains` and `endsWith` in the words that the adapter rewrites", async () => {
  for (const name of ["100% É", "1000 é"]) await add(sqlite.writer, name);
  expect(await names({ contains: "0\\%" })).toEqual(["100% É"]);
  expect(await names({ endsWith: "0 [Éé]*" })).toEqual(["1000 é"]);
});

test("a model's field references list its columns with their types, and no relation", () => {
  const types = Object.fromEntries(fieldsOf(sqlite.reader, "workspace").map((f) => [f.name, f.typeName]));
  expect(types).toMatchObject({
    createdAt: "DateTime",
    talliedEventId: "BigInt",
    callbackEnabled: "Boolean",
  });
  expect(types).not.toHaveProperty("members");
});

test("libsql's errors are known for the database's, directly and through Prisma", async () => {
  const { reader, run } = sqlite;
  await expect(run(reader, 'INSERT INTO "Instance" VALUES (1, $1)', "")).rejects.toSatisfy(isDatabaseFailure);
  await expect(add(reader, "read only")).rejects.toSatisfy(isDatabaseFailure);
  await expect(add(reader, "mistyped", { nope: 1 })).rejects.not.toSatisfy(isDatabaseFailure);
});

test("libsql gives a file in use the code SQLITE_BUSY", () => {
  expect(() => requireUnused(sqliteFile(folder))).toThrow("is in use");
});
