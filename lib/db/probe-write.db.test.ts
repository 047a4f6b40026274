import { mkdirSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, inject, onTestFinished, test, vi } from "vitest";
import { insertWorkspace, openTestDatabase } from "@/e2e/support/open-database";
import { config } from "@/lib/base/runtime/config";
import { db } from "./client";
import { isDatabaseFailure } from "./failure";
import { connectOnce } from "./postgresql-client";
import { probeWrite } from "./probe-write";
import { write, writeIn } from "./write";

openTestDatabase();

const isSqlite = inject("database") === "sqlite";
const stored = async () => (await db().instance.findFirstOrThrow()).probe;
const passSecond = () => void vi.advanceTimersByTime(1001);
const outcome = () =>
  probeWrite().then(
    () => "ready",
    (error) => (isDatabaseFailure(error) ? "unready" : error),
  );

beforeAll(() => void vi.useFakeTimers({ toFake: ["performance"] }));
afterAll(() => void vi.useRealTimers());
beforeEach(passSecond);

test("a second's probes share one real write", async () => {
  await Promise.all([probeWrite(), probeWrite(), probeWrite()]);
  await probeWrite();
  expect(await stored()).toBe(1);
  passSecond();
  await probeWrite();
  expect(await stored()).toBe(0);
});

test.runIf(isSqlite)(
  "a folder that takes no new file is unready, though the database takes a page",
  async () => {
    const obstacle = join(config().dataDir, ".probe");
    mkdirSync(obstacle);
    expect(await outcome()).toBe("unready");
    rmdirSync(obstacle);
    passSecond();
    expect(await outcome()).toBe("ready");
  },
);

test.runIf(!isSqlite)("it waits for no locked workspace, and for no other instance's probe", async () => {
  const id = await insertWorkspace();
  const other = await connectOnce(config().databaseUrl);
  onTestFinished(() => other.end());
  await other.query('BEGIN; SELECT FROM "Workspace", "Instance" FOR UPDATE');
  const waiting = Promise.all(Array.from({ length: 20 }, () => writeIn(id, () => {})));

  expect(await outcome()).toBe("ready");

  await other.query("ROLLBACK");
  await waiting;
});

test.runIf(!isSqlite)("a database that is read but refuses the write is unready", async () => {
  await write(({ db }) => db.$executeRaw`ALTER TABLE "Instance" ADD CHECK ("probe" < 0) NOT VALID`);
  expect(await outcome()).toBe("unready");
});
