import { ensureBuilt, ensureInstalled } from "./prepare.mjs";

ensureInstalled();
ensureBuilt();
(await import("tsx/esm/api")).register();
await import("../bench/run.ts");
