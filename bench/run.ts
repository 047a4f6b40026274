// `npm run bench [-- NAME…]`. See docs/performance.md for what each one measures.
import { cpus } from "node:os";
import { postgresBinaries } from "../e2e/support/postgres";
import type { Database } from "../e2e/support/storage";

const ON_EACH_DATABASE = ["throughput", "limits", "steps", "wake", "mail", "neighbour", "pages", "audit"];
const ALL = [...ON_EACH_DATABASE, "card", "engine", "patterns", "relay", "hook"];

const names = process.argv.length > 2 ? process.argv.slice(2) : ALL;
const databases: Database[] =
  process.env.TEST_DATABASE_URL || postgresBinaries() ? ["sqlite", "postgresql"] : ["sqlite"];
console.log(
  `${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}${databases.length === 1 ? "; no PostgreSQL found" : ""}`,
);

for (const [name = "", only] of names.map((argument) => argument.split(":"))) {
  if (!ALL.includes(name)) throw new Error(`There is no benchmark "${name}". Choose from ${ALL.join(", ")}.`);
  const { measure } = (await import(`./${name}.ts`)) as { measure: (database: Database) => Promise<void> };
  for (const database of ON_EACH_DATABASE.includes(name)
    ? databases.filter((each) => each === (only ?? each))
    : ["sqlite" as const]) {
    console.log(`\n== ${name}${ON_EACH_DATABASE.includes(name) ? ` on ${database}` : ""}`);
    await measure(database);
  }
}
