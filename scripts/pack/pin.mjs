// npm's `prepack`, and with `--undo` its `postpack`.
// npm obeys a package's shrinkwrap only if a registry announces it, and so not in an install from a tarball.
// The packed package.json therefore pins the indirect dependencies too.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { productionLock } from "./production-lock.mjs";

const SHRINKWRAP = "npm-shrinkwrap.json";

const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const write = (path, value) => writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);
const listsOf = ({ dependencies, optionalDependencies, devDependencies = {} }) => ({
  dependencies,
  optionalDependencies,
  devDependencies,
});

const manifest = read("package.json");
const lock = read("package-lock.json");
const shrinkwrap = productionLock(lock);
const [usual, packed] = [listsOf(lock.packages[""]), listsOf(shrinkwrap.packages[""])];

// The lists are put back from the lockfile, so a change that it lacks would be lost.
if (![usual, packed].some((lists) => isDeepStrictEqual(lists, listsOf(manifest)))) {
  console.error("package.json and package-lock.json disagree. Run `npm install`.");
  process.exit(1);
}

// This comes first either way, to clear up after a pack that was interrupted.
write("package.json", { ...manifest, ...usual });
rmSync(SHRINKWRAP, { force: true });

if (!process.argv.includes("--undo")) {
  // The build needs the development packages.
  await import("../package.mjs");
  write("package.json", { ...manifest, ...packed });
  write(SHRINKWRAP, shrinkwrap);
}
