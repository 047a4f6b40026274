import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { generate } from "./generate.mjs";

generate();

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

// Split, so that a command loads only its own code.
await build({
  entryPoints: { cli: "lib/programs/cli/main.ts", thread: "lib/programs/server/threads/entry.ts" },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  external: Object.keys(dependencies),
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
});

// The hook runs before every tool call. One CommonJS file with its packages inside loads fastest.
await build({
  entryPoints: ["lib/programs/cli/hook/command.ts"],
  outfile: "dist/hook.cjs",
  bundle: true,
  minify: true,
  mainFields: ["module", "main"],
  platform: "node",
  target: "node20",
  logLevel: "warning",
});

// The SDK is one file that imports nothing, for any runtime that has fetch.
await build({
  entryPoints: { client: "lib/client/client.ts" },
  outdir: "dist",
  bundle: true,
  platform: "neutral",
  mainFields: ["module", "main"],
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});
