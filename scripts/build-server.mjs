import { build } from "esbuild";
import { hook, programs, sdk } from "./bundles.mjs";
import { generate } from "./generate.mjs";

generate();

await build({
  ...programs("dist", { cli: "lib/programs/cli/main.ts", thread: "lib/programs/server/threads/entry.ts" }),
  external: ["next", "libsql", "pg-native", "@prisma/client", "web-push"],
});
await build(hook("dist"));
await build(sdk("dist"));
