// Installs the last commit as a user would, outside the checkout, and tries it: `npm run check:install -- [pack] [git]`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../e2e/support/cli";
import { compareVersions } from "./compare-versions";
import { tryInstalled } from "./try-installed";

const MAX_PACKED_BYTES = 8_000_000;

// npm hands its scripts this checkout's settings and programs, which a user would not have.
for (const name of Object.keys(process.env)) if (name.startsWith("npm_")) delete process.env[name];
process.env.PATH = process.env.PATH?.split(delimiter)
  .filter((folder) => !folder.endsWith(".bin"))
  .join(delimiter);

function run(cwd: string, program: string, ...args: string[]): string {
  return execFileSync(program, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

/** As the Dockerfile does. Here npm obeys the shrinkwrap. */
function installUnpacked(tarball: string, folder: string): void {
  mkdirSync(folder);
  run(folder, "tar", "-xzf", tarball, "--strip-components=1");
  console.log(run(folder, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"));
  compareVersions(folder, "all");
  run(folder, process.execPath, "dist/cli.js", "--help");
}

/** Each gives what follows `npm install`. The folder in which it was built is gone before it is run. */
const SOURCES: Record<string, (scratch: string) => string> = {
  pack(scratch) {
    const clone = join(scratch, "clone");
    run(scratch, "git", "clone", "--quiet", ROOT, clone);
    const tarball = join(scratch, run(clone, "npm", "pack", "--silent", "--pack-destination", scratch));
    assert.equal(run(clone, "git", "status", "--porcelain"), "", "Packing changed the clone.");
    assert(!existsSync(join(clone, "npm-shrinkwrap.json")), "Packing left its shrinkwrap behind.");
    rmSync(clone, { recursive: true });
    const { size } = statSync(tarball);
    console.log(`The package is ${(size / 1e6).toFixed(1)} MB.`);
    assert(size < MAX_PACKED_BYTES, "The package has grown too large.");
    installUnpacked(tarball, join(scratch, "unpacked"));
    return tarball;
  },
  git: () => `git+${pathToFileURL(ROOT).href}#${run(ROOT, "git", "rev-parse", "HEAD")}`,
};

const asked = process.argv.slice(2);
const chosen = (asked.length > 0 ? asked : Object.keys(SOURCES)).map((name) => {
  const source = SOURCES[name];
  if (source) return { name, source };
  console.error(`"${name}" is not a way to install. Choose from: ${Object.keys(SOURCES).join(", ")}.`);
  process.exit(2);
});
if (run(ROOT, "git", "status", "--porcelain")) console.warn("Uncommitted changes are not checked.");

for (const { name, source } of chosen) {
  console.log(`== ${name}`);
  const scratch = mkdtempSync(join(tmpdir(), "holdpoint-install-"));
  try {
    const project = join(scratch, "my project");
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
    console.log(run(project, "npm", "install", "--no-audit", "--no-fund", source(scratch)));
    // For an install from git, npm does not run `prepack`.
    compareVersions(project, name === "git" ? "direct" : "all");
    await tryInstalled(project);
    console.log(`passed   ${name}`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
