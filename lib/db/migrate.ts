import { migrations } from "@/generated/migrations";
import { StartupError } from "@/lib/base/runtime/startup-error";

export interface MigrationConnection {
  /** Opens a transaction that keeps out every other process that migrates. */
  begin: () => unknown;
  run: (sql: string) => unknown;
  names: (sql: string) => Promise<string[]> | string[];
}

export function requireKnown(dialect: keyof typeof migrations, applied: string[]): void {
  const unknown = applied.find((name) => !migrations[dialect].some((migration) => migration.name === name));
  if (!unknown) return;
  throw new StartupError(
    `The database is newer than this Holdpoint: it has migration ${unknown}. Upgrade Holdpoint, or restore a backup.`,
  );
}

/** Applies the committed migrations that the database lacks, all or none: every one, or the first `count`. */
export async function migrate(
  dialect: keyof typeof migrations,
  connection: MigrationConnection,
  count = Infinity,
): Promise<void> {
  const known = migrations[dialect];
  await connection.begin();
  await connection.run('CREATE TABLE IF NOT EXISTS "_migrations" ("name" TEXT NOT NULL PRIMARY KEY)');
  const applied = await connection.names('SELECT "name" FROM "_migrations"');
  try {
    requireKnown(dialect, applied);
  } catch (error) {
    await connection.run("ROLLBACK");
    throw error;
  }
  for (const { name, sql } of known
    .slice(0, count)
    .filter((migration) => !applied.includes(migration.name))) {
    await connection.run(sql);
    await connection.run(`INSERT INTO "_migrations" ("name") VALUES ('${name}')`);
  }
  await connection.run("COMMIT");
}
