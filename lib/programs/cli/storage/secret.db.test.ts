import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, onTestFinished, test, vi } from "vitest";
import { ownStorage } from "@/e2e/support/own-storage";
import { readConfig } from "@/lib/base/runtime/read-config";
import { openDatabase } from "@/lib/db/open";
import { backup } from "./backup";
import { copyToPostgres } from "./copy-to-postgres";
import { restore } from "./restore";

const SECRET = "the secret that the server has";
const onSqlite = test.runIf(inject("database") === "sqlite");

/** A database whose secret was only ever in the server's environment, and this process set up as a shell without it. */
async function serversData() {
  const env = { DATABASE_URL: "", ...(await ownStorage()), HOLDPOINT_LOG_LEVEL: "silent" } as Record<
    string,
    string
  >;
  await (await openDatabase(readConfig({ ...env, HOLDPOINT_SECRET: SECRET }))).close();
  for (const [name, value] of Object.entries({ ...env, HOLDPOINT_SECRET: "" })) vi.stubEnv(name, value);
  const printed = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => {
    vi.unstubAllEnvs();
    printed.mockRestore();
  });
  return { folder: env.HOLDPOINT_DATA_DIR, file: join(env.HOLDPOINT_DATA_DIR, "backup.db"), printed };
}

test("a backup is made only with the secret that opens it", async () => {
  const { folder, file, printed } = await serversData();

  vi.stubEnv("HOLDPOINT_SECRET", "another secret than the server's");
  await expect(backup(file, {})).rejects.toThrow("the secret in HOLDPOINT_SECRET would not open it");
  expect(readdirSync(folder).filter((name) => !name.startsWith("holdpoint.db"))).toEqual([]);

  vi.stubEnv("HOLDPOINT_SECRET", SECRET);
  await backup(file, {});
  expect(printed).toHaveBeenCalledWith(expect.stringContaining("Keep a copy of HOLDPOINT_SECRET"));
});

onSqlite(
  "no command makes a secret beside a database, and a stray one is not named as the backup's",
  async () => {
    const { folder, file } = await serversData();

    expect(() => readConfig(process.env)).toThrow("The secret is missing");
    await expect(backup(file, {})).rejects.toThrow("The secret is missing");
    await expect(copyToPostgres("postgresql://unused", {})).rejects.toThrow("The secret is missing");
    expect(existsSync(join(folder, "secret"))).toBe(false);

    writeFileSync(join(folder, "secret"), "made up by an older version");
    await expect(backup(file, {})).rejects.toThrow(
      `the secret in ${join(folder, "secret")} would not open it`,
    );
  },
);

onSqlite("a backup or restore in a new folder leaves no secret there", async () => {
  const { folder, file } = await serversData();
  vi.stubEnv("HOLDPOINT_DATA_DIR", join(folder, "new"));

  await expect(restore(join(folder, "holdpoint.db"), {})).rejects.toThrow("The secret is missing");
  await expect(backup(file, {})).rejects.toThrow("The secret is missing");
  expect(existsSync(join(folder, "new"))).toBe(false);
});
