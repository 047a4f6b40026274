import { build } from "esbuild";
import "./generate.mjs";

// Split, so that a command loads only its own code.
await build({
  entryPoints: { cli: "lib/cli/main.ts" },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
});
