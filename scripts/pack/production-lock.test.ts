import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { productionLock } from "./production-lock.mjs";

const read = (path: string) => JSON.parse(readFileSync(path, "utf8"));

test("every dependency is pinned to the version that is tested", () => {
  const { dependencies } = read("package.json");
  const installed = Object.keys(dependencies).map((name) => [
    name,
    read(`node_modules/${name}/package.json`).version,
  ]);
  expect(dependencies).toEqual(Object.fromEntries(installed));
});

test("the shrinkwrap holds what is needed to run, and its root pins what could drift", () => {
  const app = {
    version: "1.0.0",
    dependencies: { loose: "^2.0.0", exact: "3.0.0" },
    optionalDependencies: { native: "^4.0.0", absent: "^1.0.0" },
    peerDependencies: { peer: "*", tool: "*" },
    peerDependenciesMeta: { tool: { optional: true } },
  };
  const needed = {
    "node_modules/app": app,
    "node_modules/exact": { version: "3.0.0", dependencies: { loose: "^1.0.0" } },
    "node_modules/exact/node_modules/loose": { version: "1.5.0" },
    "node_modules/native": { version: "4.1.0", optional: true, dependencies: { shared: "^5.0.0" } },
  };
  const packages = {
    "": { dependencies: { app: "1.0.0" }, devDependencies: { tool: "^6.0.0", linter: "^7.0.0" } },
    ...needed,
    "node_modules/linter": { version: "7.0.0", dev: true },
    "node_modules/loose": {
      version: "2.5.0",
      integrity: "sha512-x",
      resolved: "https://example.com/loose.tgz",
    },
    "node_modules/peer": { version: "8.0.0", peer: true },
    "node_modules/shared": { version: "5.1.0", devOptional: true },
    "node_modules/tool": { version: "6.0.0", devOptional: true, dependencies: { shared: "^5.0.0" } },
  };

  expect(productionLock({ packages }).packages).toEqual({
    "": {
      dependencies: { app: "1.0.0", loose: "2.5.0", peer: "8.0.0" },
      optionalDependencies: { native: "4.1.0", shared: "5.1.0" },
    },
    ...needed,
    "node_modules/loose": { version: "2.5.0", integrity: "sha512-x" },
    "node_modules/peer": { version: "8.0.0" },
    "node_modules/shared": { version: "5.1.0", optional: true },
  });
});
