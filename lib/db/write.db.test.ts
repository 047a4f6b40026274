import { describe, expect, onTestFinished, test, vi } from "vitest";
import { insertWorkspace, openTestDatabase } from "@/e2e/support/open-database";
import { onChange } from "./changes";
import { database, db } from "./client";
import { DatabaseBusy, isDatabaseFailure, MAX_WAIT_MS } from "./failure";
import { sharedCommit } from "./shared-commit";
import { writeIn } from "./write";

openTestDatabase();

const nameOf = async (id) => (await db().workspace.findUniqueOrThrow({ where: { id } })).name;
const rename = (tx, name) => tx.db.workspace.update({ where: { id: tx.workspace.id }, data: { name } });
const addRow = (tx, id) =>
  tx.insert("outboxMessage", {
    id,
    workspaceId: tx.workspace.id,
    createdAt: tx.now,
    messageId: "",
    event: "",
    body: "",
    status: "",
  });
const countRows = (workspaceId) => db().outboxMessage.count({ where: { workspaceId } });

describe("a write", () => {
  test("is neither seen nor announced before its commit", async () => {
    const id = await insertWorkspace();
    const heard = [];
    onChange(`workspace:${id}`, ({ topic }) => heard.push(topic));

    await writeIn(id, async (tx) => {
      await rename(tx, "Renamed");
      tx.notify("config");
      expect([await nameOf(id), heard]).toEqual(["Acme", []]);
    });
    expect([await nameOf(id), heard]).toEqual(["Renamed", ["config"]]);
  });

  test("leaves nothing behind when its last row fails", async () => {
    const id = await insertWorkspace();
    const heard = [];
    onChange(`workspace:${id}`, ({ topic }) => heard.push(topic));

    const failing = writeIn(id, async (tx) => {
      await rename(tx, "Renamed");
      tx.notify("config");
      addRow(tx, 9);
      addRow(tx, 9);
    });
    await expect(failing).rejects.toThrow(/unique/i);
    expect([await nameOf(id), await countRows(id), heard]).toEqual(["Acme", 0, []]);
  });

  test("has the workspace as Prisma reads it, whatever the columns' types", async () => {
    const id = await insertWorkspace();
    const data = { name: 'Å "b" \\ 🙂', talliedEventId: 2n ** 40n, createdAt: new Date(1_700_000_000_120) };
    const stored = await writeIn(id, (tx) => tx.db.workspace.update({ where: { id }, data }));
    expect(await writeIn(id, (tx) => tx.workspace)).toEqual(stored);
  });

  test("can add nothing once it is over", async () => {
    const id = await insertWorkspace();
    const over = await writeIn(id, (tx) => tx);
    const error = await database()
      .run(over.db, `UPDATE "Workspace" SET "name" = 'Late' WHERE "id" = $1`, id)
      .catch((thrown) => thrown);
    expect([isDatabaseFailure(error), await nameOf(id)]).toEqual([true, "Acme"]);
  });

  test("waits its turn behind the workspace's other writers", async () => {
    const id = await insertWorkspace();
    await Promise.all(
      Array.from({ length: 40 }, () => writeIn(id, (tx) => rename(tx, `${tx.workspace.name}+`))),
    );
    expect(await nameOf(id)).toBe(`Acme${"+".repeat(40)}`);
  });
});

describe("a shared commit", () => {
  test("takes concurrent writes together, and one bad row fails alone", async () => {
    const id = await insertWorkspace();
    const batches = [];
    const add = sharedCommit(async (tx, rows) => {
      batches.push(rows.length);
      return rows.map((row) => addRow(tx, row));
    });

    const results = await Promise.allSettled([1, 2, 1, 3].map((row) => add(id, row)));
    expect(batches[0]).toBe(4);
    expect(results.map(({ status }) => status)).toEqual(["fulfilled", "fulfilled", "rejected", "fulfilled"]);
    expect(await countRows(id)).toBe(3);
  });
});

test("the jobs of a commit that failed slowly are refused, and not tried again one by one", async () => {
  const id = await insertWorkspace();
  const late = performance.now() + 2 * MAX_WAIT_MS;
  onTestFinished(() => void vi.restoreAllMocks());
  const work = vi.fn(async () => {
    vi.spyOn(performance, "now").mockReturnValue(late);
    throw new Error("Query read timeout");
  });
  const commit = sharedCommit(work);
  const results = await Promise.all(
    Array.from({ length: 128 }, (_, n) => commit(id, n).catch((error) => error)),
  );
  expect(results).toEqual(Array(128).fill(expect.any(DatabaseBusy)));
  expect(work).toHaveBeenCalledOnce();
});
