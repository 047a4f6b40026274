import { expect, inject, onTestFinished, test } from "vitest";
import { loadDump, STORED_SECRET } from "@/e2e/releases/dump";
import { storedFile } from "@/e2e/releases/stored";
import { ownStorage } from "@/e2e/support/own-storage";
import { sql } from "@/e2e/support/storage";
import { stringifyJson } from "@/lib/base/json/write";
import { readConfig } from "@/lib/base/runtime/read-config";
import { db } from "@/lib/db/client";
import { openDatabase } from "@/lib/db/open";
import { writeIn } from "@/lib/db/write";
import { applyRetention } from "@/lib/features/settings/retention";
import { loadClauses, storeClauses } from "./clauses";

const longClauses = (result: string) =>
  `[{"path":"$.id","op":"in","value":[${Array(100).fill("12345678901234567891")},"\\\\ü"],"result":"${result}"}]`;

test("an upgrade stores long clauses once with every digit, and keeps each run's spend", async () => {
  const env = { ...(await ownStorage()), HOLDPOINT_SECRET: STORED_SECRET, HOLDPOINT_LOG_LEVEL: "silent" };
  await loadDump(env, storedFile("0.1.0", `votes/${inject("database")}.gz`));
  await sql(env, `UPDATE "Approval" SET "clausesJson" = '${longClauses("true")}' WHERE seq > 2`);
  await sql(env, `UPDATE "Approval" SET "clausesJson" = '${longClauses("cannot_tell")}' WHERE seq = 2`);
  await sql(env, `INSERT INTO "Spend" VALUES (1, 'run:old', 2.5)`);
  const released = await sql(env, 'SELECT "clausesJson" FROM "Approval" ORDER BY seq');
  expect(released.length).toBeGreaterThan(4);

  onTestFinished((await openDatabase(readConfig(env))).close);

  const approvals = await db().approval.findMany({ orderBy: { seq: "asc" } });
  const loaded = await Promise.all(approvals.map(loadClauses));
  expect(loaded.map((clauses) => ({ clausesJson: stringifyJson(clauses) }))).toEqual(released);
  expect(approvals.filter(({ clausesJson }) => clausesJson.length > 1000)).toEqual([]);
  expect(await db().clauseSet.count()).toBe(2);
  await applyRetention();
  expect(await db().spend.findMany({ where: { scope: "run:old" } })).toMatchObject([{ cents: 2.5 }]);

  // A set that was rolled back is stored by the next hold that needs it.
  const { workspaceId } = approvals[0];
  const undone = writeIn(workspaceId, (tx) =>
    storeClauses(tx, loaded[1]).then(() => Promise.reject("undone")),
  );
  await expect(undone).rejects.toBe("undone");
  const stored = await writeIn(workspaceId, (tx) => storeClauses(tx, loaded[1]));
  expect(await loadClauses({ ...approvals[0], ...stored })).toEqual(loaded[1]);
});
