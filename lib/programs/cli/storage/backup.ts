import { existsSync, renameSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { setConfig } from "@/lib/base/runtime/config";
import { readConfig } from "@/lib/base/runtime/read-config";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { secretFile } from "@/lib/base/runtime/stored-secret";
import { copyFromPostgresql } from "@/lib/db/copy-rows";
import { secretMatches } from "@/lib/db/secret-check";
import { readSecretCheck, snapshot, sqliteFile } from "@/lib/db/sqlite-file";
import { inStaging, report } from "./staging";

export function secretSource(dataDir: string): string {
  return process.env.HOLDPOINT_SECRET?.trim() ? "HOLDPOINT_SECRET" : secretFile(dataDir);
}

/** The operator is told to keep this secret, so it must be the one that opens the backup. */
function requireSecret(copy: string, dataDir: string): void {
  const check = readSecretCheck(copy);
  if (check === undefined || secretMatches(check)) return;
  throw new StartupError(
    `No backup was made, because the secret in ${secretSource(dataDir)} would not open it. Run this with the server's HOLDPOINT_SECRET.`,
  );
}

/** A backup is a SQLite file, whichever database it came from. It never migrates that database. */
export async function backup(path: string, { json }: { json?: boolean }): Promise<void> {
  const config = readConfig(process.env, { existingData: true });
  const { dataDir, databaseUrl } = config;
  setConfig(config);
  const file = resolve(path);
  if (existsSync(file)) throw new StartupError(`${file} exists. Name a new file for the backup.`);
  await inStaging(dirname(file), async (folder) => {
    const draft = sqliteFile(folder);
    if (databaseUrl) await copyFromPostgresql(databaseUrl, draft);
    else snapshot(sqliteFile(dataDir), draft);
    requireSecret(draft, dataDir);
    renameSync(draft, file);
  });
  report(
    json,
    { file, bytes: statSync(file).size },
    `Backed up to ${file}`,
    `It opens only with the secret, which it does not hold. Keep a copy of ${secretSource(dataDir)} too.`,
  );
}
