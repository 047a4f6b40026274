import { readConfig } from "@/lib/base/runtime/read-config";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { copyToPostgresql } from "@/lib/db/copy-rows";
import { requireUnused, setAside, snapshot, sqliteFile } from "@/lib/db/sqlite-file";
import { secretSource } from "./backup";
import { inStaging, onCopy, report } from "./staging";

/** Open approvals stay open, so the SQLite file is renamed: two servers must not each let one be claimed. */
export async function copyToPostgres(given: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const url = (given ?? process.env.DATABASE_URL)?.trim();
  if (!url) throw new StartupError("Name the PostgreSQL database: give its URL, or set DATABASE_URL.");
  const config = readConfig({ ...process.env, DATABASE_URL: undefined }, { existingData: true });
  // Only to check the URL.
  readConfig({ DATABASE_URL: url, HOLDPOINT_SECRET: config.secret });
  const live = sqliteFile(config.dataDir);
  requireUnused(live);
  await inStaging(config.dataDir, async (folder) => {
    snapshot(live, sqliteFile(folder));
    await onCopy(config, folder, async () => {});
    await copyToPostgresql(sqliteFile(folder), url);
  });
  const kept = setAside(live, "copied");
  report(
    json,
    { kept },
    `Copied. Start the server with DATABASE_URL set, and with the secret from ${secretSource(config.dataDir)} in HOLDPOINT_SECRET.`,
    `The SQLite database is kept as a backup: ${kept}`,
  );
}
