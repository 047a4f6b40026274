// The adapter stands in for a client that Prisma does not document, and rewrites SQL that Prisma generates.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { isDatabaseFailure, type Database, type Db } from "./client";
import { fieldsOf } from "./models";
import { openSqlite } from "./sqlite";
import { requireUnused, sqliteFile } from "./sqlite-file";

const folder = mkdtempSync(join(tmpdir(), "holdpoint-adapter-"));
let sqlite: Database;
beforeAll(async () => void (sqlite = await openSqlite(folder)));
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

test("Prisma reads its types from libsql's column types, and stores a time as milliseconds", async () => {
  const values = { talliedEventId: 2n ** 62n + 1n, callbackEnabled: false, slackFreeAt: null, useSeconds: 7 };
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
