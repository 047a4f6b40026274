import { build } from "esbuild";
import { generate } from "./generate.mjs";

generate();

// Split, so that a command loads only its own code. With its packages inside, each thread starts a fifth sooner.
await build({
  entryPoints: { cli: "lib/programs/cli/main.ts", thread: "lib/programs/server/threads/entry.ts" },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  external: ["next", "libsql", "pg-native", "@prisma/client"],
  mainFields: ["module", "main"],
  banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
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
