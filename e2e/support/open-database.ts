import { afterAll, beforeAll, inject } from "vitest";
import { openDatabase } from "@/lib/db/open";
import { write } from "@/lib/db/write";
import { readConfig } from "@/lib/runtime/read-config";
import { createStorage } from "./storage";

/** Opens an empty database inside this test file's process. No server runs, and so no sweeper. */
export function openTestDatabase() {
  let close: () => Promise<void>;
  beforeAll(async () => {
    const storage = await createStorage(inject("database"), inject("clusterUrl"));
    close = storage.remove;
    const database = await openDatabase(readConfig({ ...storage.env, HOLDPOINT_LOG_LEVEL: "silent" }));
    close = () => database.close().then(storage.remove);
  });
  afterAll(() => close());
}

export async function insertWorkspace() {
  return (await write(({ db }) => db.workspace.create({ data: { name: "Acme", createdAt: new Date() } }))).id;
}
