// Writes the SQL that takes the committed models to those in the work tree, for both databases.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { DIALECTS, migrationFiles, prisma, writeSchema } from "./prisma.mjs";

const name = process.argv[2];
if (!/^[a-z0-9_]+$/.test(name ?? "")) {
  console.error("Usage: npm run migration -- lower_case_name");
  process.exit(2);
}

for (const dialect of DIALECTS) {
  const count = migrationFiles(dialect).length;
  const committed = () => execFileSync("git", ["show", "HEAD:prisma/models.prisma"], { encoding: "utf8" });
  const from =
    count === 0 ? ["--from-empty"] : ["--from-schema", writeSchema(dialect, "before", committed())];
  const to = writeSchema(dialect, "after", readFileSync("prisma/models.prisma", "utf8"));
  const env = dialect === "postgresql" ? { PRISMA_DIFF_URL: "postgresql://localhost/unused" } : {};
  let sql = prisma(["migrate", "diff", ...from, "--to-schema", to, "--script"], env);
  // SQLite numbers rows only under a key spelled INTEGER, which holds 64 bits anyway.
  if (dialect === "sqlite") {
    sql = sql.replaceAll("BIGINT NOT NULL PRIMARY KEY", "INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT");
  }
  const path = `prisma/${dialect}/migrations/${String(count + 1).padStart(4, "0")}_${name}.sql`;
  mkdirSync(`prisma/${dialect}/migrations`, { recursive: true });
  writeFileSync(path, sql);
  console.log(path);
}
