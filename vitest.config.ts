import { defineConfig } from "vitest/config";

const resolve = { alias: { "@": import.meta.dirname ?? process.cwd() } };

export default defineConfig({
  resolve,
  test: { include: ["lib/**/*.test.ts"] },
});
