import { defineConfig } from "vitest/config";

const STORAGE_TESTS = "lib/**/*.db.test.ts";

const onDatabase = (name: string) => ({
  extends: true as const,
  test: {
    name,
    include: ["e2e/http/**/*.test.ts", STORAGE_TESTS],
    globalSetup: "e2e/support/global-setup.ts",
    // Each test has a workspace of its own, and each storage file a database, so files can share a process.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    // HTTP tests mostly wait on a server, so a few run side by side even on two cores.
    maxWorkers: 3,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{lib,components}/**/*.test.ts"],
          exclude: [STORAGE_TESTS],
          testTimeout: 30_000,
        },
      },
      onDatabase("sqlite"),
      onDatabase("postgresql"),
    ],
  },
});
