import { defineConfig } from "vitest/config";
import { NODE_FLAGS } from "./e2e/support/cli.ts";

const STORAGE_TESTS = "lib/**/*.db.test.ts";

const onDatabase = (name: string, ...more: string[]) => ({
  extends: true as const,
  test: {
    name,
    include: [
      "e2e/{storage,faults}/**/*.test.ts",
      "e2e/releases/{databases,channels}.test.ts",
      STORAGE_TESTS,
      ...more,
    ],
    globalSetup: "e2e/support/global-setup.ts",
    // Each test has a workspace of its own, and each storage file a database, so files can share a process.
    isolate: false,
    // Only to end a test that hangs: one that restarts its server can take a minute on a slow, busy machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    // HTTP tests mostly wait on a server, so a few run side by side even on two cores.
    maxWorkers: 4,
    execArgv: NODE_FLAGS,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{lib,components,scripts}/**/*.test.ts"],
          exclude: [STORAGE_TESTS],
          isolate: false,
          testTimeout: 90_000,
        },
      },
      // Protocols, commands and clients cannot tell the databases apart, so their tests run once.
      onDatabase("sqlite", "e2e/{http,clients,releases}/**/*.test.ts"),
      onDatabase("postgresql"),
    ],
  },
});
