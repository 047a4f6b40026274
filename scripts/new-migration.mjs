// Writes the SQL that takes the committed models to those in the work tree, for both databases.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { DIALECTS, migrationFiles, schemaChange } from "./prisma.mjs";

const name = process.argv[2];
if (!/^[a-z0-9_]+$/.test(name ?? "")) {
  console.error("Usage: npm run migration -- lower_case_name");
  process.exit(2);
}

const committed = () => execFileSync("git", ["show", "HEAD:prisma/models.prisma"], { encoding: "utf8" });

for (const dialect of DIALECTS) {
  const count = migrationFiles(dialect).length;
  const sql = schemaChange(
    dialect,
    count === 0 ? null : committed(),
    readFileSync("prisma/models.prisma", "utf8"),
  );
  const path = `prisma/${dialect}/migrations/${String(count + 1).padStart(4, "0")}_${name}.sql`;
  mkdirSync(`prisma/${dialect}/migrations`, { recursive: true });
  writeFileSync(path, sql);
  console.log(path);
}
