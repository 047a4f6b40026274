import { ensureBuilt, ensureInstalled } from "./prepare.mjs";

await ensureInstalled();
await ensureBuilt();
(await import("tsx/esm/api")).register();
await import("../bench/run.ts");
