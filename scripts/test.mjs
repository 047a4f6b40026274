import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ensureBuilt, ensureInstalled } from "./prepare.mjs";

process.chdir(join(import.meta.dirname, ".."));
await ensureInstalled();
await ensureBuilt();

// These come from packages that a fresh clone has only now.
const { tsImport } = await import("tsx/esm/api");
const { chromium } = await import("@playwright/test");
const { postgresBinaries } = await tsImport("../e2e/support/postgres.ts", import.meta.url);

const hasPostgres = Boolean(process.env.TEST_DATABASE_URL || postgresBinaries());
const hasChromium =
  spawnSync("chromium", ["--version"]).status === 0 || existsSync(chromium.executablePath());

const steps = [
  { name: "Formatting", command: "prettier --check ." },
  { name: "Lint", command: "eslint ." },
  { name: "Types", command: "tsc" },
  { name: "Unit tests", command: "vitest run --project unit" },
  { name: "HTTP and storage tests on SQLite", command: "vitest run --project sqlite" },
  {
    name: "HTTP and storage tests on PostgreSQL",
    command: "vitest run --project postgresql",
    skip: !hasPostgres && "install PostgreSQL or set TEST_DATABASE_URL",
  },
  {
    name: "Browser tests",
    command: "playwright test",
    skip: !hasChromium && "install Chromium or run `npx playwright install chromium`",
  },
];

function run({ name, command, skip }) {
  if (skip) return { ok: !process.env.CI, line: `skipped  ${name}: ${skip}` };
  console.log(`\n== ${name}: ${command}`);
  const started = Date.now();
  const ok = spawnSync(`npx --no -- ${command}`, { shell: true, stdio: "inherit" }).status === 0;
  return {
    ok,
    line: `${ok ? "passed" : "FAILED"}   ${name} (${Math.round((Date.now() - started) / 1000)} s)`,
  };
}

const results = steps.map(run);
console.log(`\n${results.map(({ line }) => line).join("\n")}`);
if (process.env.CI && steps.some(({ skip }) => skip))
  console.error("With CI set, a skipped step fails the run.");
process.exitCode = results.every(({ ok }) => ok) ? 0 : 1;
