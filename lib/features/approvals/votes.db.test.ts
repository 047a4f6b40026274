// Release 0.1.0 kept an approval's votes as JSON in one column. e2e/releases/store-votes.ts made these files with it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, inject, onTestFinished, test } from "vitest";
import { loadDump, STORED_SECRET } from "@/e2e/releases/dump";
import { storedFile } from "@/e2e/releases/stored";
import { cliJson } from "@/e2e/support/cli";
import { ownStorage } from "@/e2e/support/own-storage";
import { sql, type Env } from "@/e2e/support/storage";
import { readConfig } from "@/lib/base/runtime/read-config";
import { db } from "@/lib/db/client";
import { openDatabase } from "@/lib/db/open";
import { write, writeIn } from "@/lib/db/write";
import { addVote, withVotes, type Vote } from "./votes";

type VotesById = Record<string, Vote[]>;

const stored = (suffix: string) => storedFile("0.1.0", `votes/${inject("database")}${suffix}.gz`);
const emptyDatabase = async () => ({ ...(await ownStorage()), HOLDPOINT_SECRET: STORED_SECRET }) as Env;

async function releasedVotes(env: Env, file?: string): Promise<VotesById> {
  const rows = await sql(env, 'SELECT "id", "votesJson" FROM "Approval"', file);
  const votes: VotesById = Object.fromEntries(rows.map((row) => [row.id, JSON.parse(row.votesJson)]));
  expect(new Set(Object.values(votes).map(({ length }) => length))).toEqual(new Set([0, 1, 2, 3]));
  const ways = Object.values(votes).flatMap((each) => each.map(({ via }) => via));
  expect(new Set(ways)).toEqual(new Set(["console", "token", "callback", "slack"]));
  return votes;
}

async function open(env: Env) {
  onTestFinished((await openDatabase(readConfig({ ...env, HOLDPOINT_LOG_LEVEL: "silent" }))).close);
  const { id, workspaceId } = await db().approval.findFirstOrThrow({ where: { toolName: "three" } });
  const readVotes = async (): Promise<VotesById> => {
    const approvals = await withVotes(db(), workspaceId, await db().approval.findMany());
    return Object.fromEntries(approvals.map(({ id, votes }) => [id, votes]));
  };
  return { id, workspaceId, readVotes };
}

test("an upgrade keeps every vote whole and in order, and a deleted approval takes its votes along", async () => {
  const env = await emptyDatabase();
  await loadDump(env, stored(""));
  const released = await releasedVotes(env);

  const { id, readVotes } = await open(env);

  expect(await readVotes()).toEqual(released);
  await write(({ db }) => db.approval.delete({ where: { id } }));
  expect(await db().vote.count()).toBe(Object.values(released).flat().length - released[id].length);
});

test("a backup from before the upgrade restores with its votes, and a new vote comes after them", async () => {
  const env = await emptyDatabase();
  const backup = join(env.HOLDPOINT_DATA_DIR, "backup.db");
  writeFileSync(backup, gunzipSync(readFileSync(stored("-backup"))));
  const released = await releasedVotes({ HOLDPOINT_DATA_DIR: env.HOLDPOINT_DATA_DIR }, backup);

  await cliJson(["restore", backup], env);

  const { id, workspaceId, readVotes } = await open(env);
  expect(await readVotes()).toEqual(released);
  const vote = { ...released[id][0], reason: "later" };
  await writeIn(workspaceId, (tx) => addVote(tx, id, vote));
  expect((await readVotes())[id]).toEqual([...released[id], vote]);
});
