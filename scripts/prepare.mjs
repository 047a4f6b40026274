// Installs and builds a clone, skipping what is already done. It runs before any dependency exists.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SOURCES = [
  "app",
  "components",
  "lib",
  "prisma",
  "scripts",
  "proxy.ts",
  "next.config.mjs",
  "package-lock.json",
];

function fingerprint(paths) {
  const hash = createHash("sha256");
  for (const root of paths.filter((path) => existsSync(path))) {
    const inside = statSync(root).isDirectory() ? readdirSync(root, { recursive: true }).sort() : [""];
    for (const file of inside.map((name) => join(root, name))) {
      if (statSync(file).isFile() && !file.endsWith(".test.ts")) hash.update(file).update(readFileSync(file));
    }
  }
  return hash.digest("hex");
}

function run(command) {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
  // Progress goes to standard error, since `npm pack` answers on standard output.
  const { status } = spawnSync(command, { stdio: ["inherit", 2, 2], shell: true, env });
  if (status === 0) return;
  console.error(`"${command}" failed.`);
  process.exit(status ?? 1);
}

function unlessDone(stamp, inputs, work) {
  const wanted = fingerprint(inputs);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  work();
  writeFileSync(stamp, wanted);
}

/** Next links to the packages that it will not bundle. Such a build works in a clone, but npm packs no links. */
function refuseLinkedPackages() {
  const links = existsSync(".next/node_modules") ? readdirSync(".next/node_modules") : [];
  if (links.length === 0) return;
  console.error(`The console links to ${links.join(", ")}. Keep that package out of what app/ imports.`);
  process.exit(1);
}

export function ensureInstalled() {
  unlessDone("node_modules/.holdpoint-installed", ["package-lock.json"], () => {
    console.error("Installing dependencies…");
    // The flags of an npm command that started this script would carry over.
    run("npm ci --include=dev --ignore-scripts --no-global --no-dry-run --loglevel=error");
  });
}

export function ensureBuilt({ beforeBuild } = {}) {
  if (!existsSync("dist/cli.js")) rmSync(".next/holdpoint-built", { force: true });
  unlessDone(".next/holdpoint-built", SOURCES, () => {
    beforeBuild?.();
    console.error("Building…");
    rmSync("dist", { recursive: true, force: true });
    run("npm run --silent build");
    refuseLinkedPackages();
  });
}
