import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../e2e/support/cli";

type Packages = Record<string, { version: string; dependencies?: Record<string, string> }>;

/** Which packages a way of installing keeps at their tested versions. */
export type Pinned = "all" | "direct";

const FOLDER = "node_modules/";

const readPackages = (path: string): Packages => JSON.parse(readFileSync(path, "utf8")).packages;

function idsOf(packages: Packages): string[] {
  return Object.entries(packages)
    .filter(([path]) => path !== "" && path !== `${FOLDER}holdpoint`)
    .map(([path, { version }]) => `${path.split(FOLDER).at(-1)}@${version}`);
}

/** Compares what npm put in the folder with this checkout's lockfile. */
export function compareVersions(folder: string, pinned: Pinned): void {
  const locked = readPackages(join(ROOT, "package-lock.json"));
  const recorded = Object.entries(readPackages(join(folder, FOLDER, ".package-lock.json")));
  const installed = idsOf(Object.fromEntries(recorded.filter(([path]) => existsSync(join(folder, path)))));
  const direct = Object.entries(locked[""]?.dependencies ?? {}).map((entry) => entry.join("@"));
  assert.deepEqual(
    direct.filter((id) => !installed.includes(id)),
    [],
    "These dependencies were not installed.",
  );

  const tested = new Set(idsOf(locked));
  const untested = installed.filter((id) => !tested.has(id));
  console.log(
    `${installed.length - untested.length} of ${installed.length} packages have the lockfile's version.`,
  );
  if (pinned === "all") assert.deepEqual(untested, [], "These versions are not in package-lock.json.");
}
