import { existsSync, renameSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readConfig } from "@/lib/base/runtime/read-config";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { copyFromPostgresql } from "@/lib/db/copy-rows";
import { snapshot, sqliteFile } from "@/lib/db/sqlite-file";
import { inStaging, report } from "./staging";

export function secretSource(dataDir: string): string {
  return process.env.HOLDPOINT_SECRET?.trim() ? "HOLDPOINT_SECRET" : join(dataDir, "secret");
}

/** A backup is a SQLite file, whichever database it came from. It never migrates that database. */
export async function backup(path: string, { json }: { json?: boolean }): Promise<void> {
  const { dataDir, databaseUrl } = readConfig(process.env);
  const file = resolve(path);
  if (existsSync(file)) throw new StartupError(`${file} exists. Name a new file for the backup.`);
  await inStaging(dirname(file), async (folder) => {
    const draft = sqliteFile(folder);
    if (databaseUrl) await copyFromPostgresql(databaseUrl, draft);
    else snapshot(sqliteFile(dataDir), draft);
    renameSync(draft, file);
  });
  report(
    json,
    { file, bytes: statSync(file).size },
    `Backed up to ${file}`,
    `It opens only with the secret, which it does not hold. Keep a copy of ${secretSource(dataDir)} too.`,
  );
}
