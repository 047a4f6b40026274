import { renameSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { readConfig } from "@/lib/base/runtime/read-config";
import { copyToPostgresql } from "@/lib/db/copy-rows";
import { requireUnused, setAside, snapshot, sqliteFile } from "@/lib/db/sqlite-file";
import { endAllThatWasOpen } from "@/lib/features/approvals/after-restore";
import { inStaging, onCopy, report } from "./staging";

const WARNING =
  "Warning: every change since the backup is undone, revocations included. Keys, tokens, members and passwords " +
  "are as they were then. Revoke again whatever was revoked since, before you let agents in.";

/** Open approvals are ended in a copy, so that no server ever sees the backup as it was. */
export async function restore(path: string, { json }: { json?: boolean }): Promise<void> {
  const config = readConfig(process.env, { existingData: true });
  const { dataDir, databaseUrl } = config;
  const live = sqliteFile(dataDir);
  if (!databaseUrl) requireUnused(live);
  const result = await inStaging(databaseUrl ? tmpdir() : dataDir, async (folder) => {
    const copy = sqliteFile(folder);
    snapshot(resolve(path), copy);
    const ended = await onCopy(config, folder, endAllThatWasOpen);
    if (databaseUrl) {
      await copyToPostgresql(copy, databaseUrl);
      return { ...ended, replaced: null };
    }
    // Once more, for a file that is whole without its write-ahead log.
    const whole = join(folder, "whole.db");
    snapshot(copy, whole);
    requireUnused(live);
    const replaced = setAside(live, "replaced");
    renameSync(whole, live);
    return { ...ended, replaced };
  });
  report(
    json,
    result,
    `Restored. Open approvals ended: ${result.approvals_ended}. Grants ended: ${result.grants_ended}. Everyone is signed out.`,
    result.replaced && `The database that it replaced is kept as ${result.replaced}`,
  );
  console.error(WARNING);
}
