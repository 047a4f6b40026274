import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

export const DIALECTS = ["sqlite", "postgresql"];

export function prisma(args, env = {}) {
  return execFileSync(process.execPath, ["node_modules/prisma/build/index.js", ...args], {
    encoding: "utf8",
    stdio: "pipe",
    env: { ...process.env, CHECKPOINT_DISABLE: "1", ...env },
  });
}

/** Joins the shared models to a dialect's datasource, and returns the path of the whole schema. */
export function writeSchema(dialect, name, models) {
  const path = `generated/${dialect}/${name}.prisma`;
  mkdirSync(`generated/${dialect}`, { recursive: true });
  writeFileSync(path, `${readFileSync(`prisma/${dialect}/datasource.prisma`, "utf8")}\n${models}`);
  return path;
}

/** The SQL that takes a database from one text of the models to another. With null for `before`, from nothing. */
export function schemaChange(dialect, before, after) {
  const from = before === null ? ["--from-empty"] : ["--from-schema", writeSchema(dialect, "before", before)];
  const to = ["--to-schema", writeSchema(dialect, "after", after)];
  const env = dialect === "postgresql" ? { PRISMA_DIFF_URL: "postgresql://localhost/unused" } : {};
  const sql = prisma(["migrate", "diff", ...from, ...to, "--script"], env);
  // SQLite numbers rows only under a key spelled INTEGER, which holds 64 bits anyway.
  return dialect === "sqlite"
    ? sql.replaceAll("BIGINT NOT NULL PRIMARY KEY", "INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT")
    : sql;
}

export function migrationFiles(dialect) {
  const folder = `prisma/${dialect}/migrations`;
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => name.endsWith(".sql"))
        .sort()
    : [];
}
