import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { constants, setPriority } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { ensureBuilt, ensureInstalled } from "./prepare.mjs";

process.chdir(join(import.meta.dirname, ".."));
await ensureInstalled();
await ensureBuilt();

// These come from packages that a fresh clone has only now.
const { tsImport } = await import("tsx/esm/api");
const { chromium } = await import("@playwright/test");
const { postgresBinaries } = await tsImport("../e2e/support/postgres.ts", import.meta.url);
const { FULL_CHROMIUM, LAUNCH_OPTIONS } = await tsImport("../e2e/support/chromium.ts", import.meta.url);
const { TINYPROXY } = await tsImport("../e2e/support/tinyproxy.ts", import.meta.url);
const { AGENTS_PYTHON, PYTHON } = await tsImport("../e2e/support/python.ts", import.meta.url);

const hasPostgres = Boolean(process.env.TEST_DATABASE_URL || postgresBinaries());
const hasChromium = existsSync(LAUNCH_OPTIONS.executablePath ?? chromium.executablePath());

const python = { program: `"${PYTHON}" -m`, skip: !PYTHON && "install the tools that docs/python.md lists" };

const checks = [
  { name: "Formatting", command: "prettier --check ." },
  { name: "Lint", command: "eslint ." },
  { name: "Layers and circles", command: "tsx scripts/imports/check.ts" },
  { name: "Types", command: "tsc" },
  { name: "Python formatting", command: "ruff format --check .", ...python },
  { name: "Python lint", command: "ruff check .", ...python },
  {
    name: "Python types",
    command: "mypy --config-file clients/python/pyproject.toml clients/python/src",
    ...python,
  },
];
const tests = [
  { name: "Unit tests", command: "vitest run --project unit" },
  { name: "Python unit tests", command: "pytest -q clients/python", ...python },
  ...(PYTHON ? [] : [{ name: "Tests of Python clients", skip: python.skip }]),
  ...(AGENTS_PYTHON
    ? []
    : [{ name: "Tests of Python's Agents SDK", skip: "install openai-agents, or set TEST_PYTHON_AGENTS" }]),
  // In one run, neither database's last slow file leaves the processors idle.
  ...(hasPostgres
    ? [
        {
          name: "HTTP and storage tests on both databases",
          command: "vitest run --project sqlite --project postgresql",
        },
      ]
    : [
        { name: "HTTP and storage tests on SQLite", command: "vitest run --project sqlite" },
        { name: "Storage tests on PostgreSQL", skip: "install PostgreSQL or set TEST_DATABASE_URL" },
      ]),
  ...(TINYPROXY ? [] : [{ name: "Tests of the outbound proxy", skip: "install tinyproxy" }]),
  ...(existsSync(FULL_CHROMIUM.executablePath)
    ? []
    : [
        {
          name: "Browser test of Web Push",
          skip: "install the whole of Chromium, not only its headless shell",
        },
      ]),
  {
    name: "Browser tests",
    command: "playwright test",
    skip: !hasChromium && "install Chromium or run `npx playwright install chromium`",
  },
];

/** A step in the background takes the processor time that the others leave, and prints when it is done. */
async function run({ name, program = "npx --no --", command, skip }, background) {
  if (skip) return { ok: !process.env.CI, line: `skipped  ${name}: ${skip}` };
  const heading = `\n== ${name}: ${command}`;
  const started = Date.now();
  if (!background) console.log(heading);
  const child = spawn(`${program} ${command} 2>&1`, { shell: true, stdio: background ? "pipe" : "inherit" });
  if (background) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  const [[status], output] = await Promise.all([once(child, "close"), background && text(child.stdout)]);
  if (background) console.log(`${heading}\n${output}`);
  const ok = status === 0;
  return {
    ok,
    line: `${ok ? "passed" : "FAILED"}   ${name} (${Math.round((Date.now() - started) / 1000)} s)`,
  };
}

async function runInTurn(steps, { background }) {
  const results = [];
  for (const step of steps) results.push(await run(step, background));
  return results;
}

const results = (
  await Promise.all([runInTurn(checks, { background: true }), runInTurn(tests, { background: false })])
).flat();
console.log(`\n${results.map(({ line }) => line).join("\n")}`);
if (process.env.CI && tests.some(({ skip }) => skip))
  console.error("With CI set, a skipped step fails the run.");
process.exitCode = results.every(({ ok }) => ok) ? 0 : 1;
