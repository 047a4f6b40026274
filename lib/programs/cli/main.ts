#!/usr/bin/env node
if (process.argv[2] === "hook") {
  // A hook's host lets the tool run on any exit code but 2, so this comes before all that could fail.
  const block = (cause: unknown): never => {
    console.error(`Holdpoint blocked the call: ${cause instanceof Error ? cause.message : String(cause)}`);
    process.exit(2);
  };
  process.exitCode = 2;
  for (const event of ["uncaughtException", "SIGINT", "SIGTERM", "SIGHUP"]) process.on(event, block);
  const load = process.getBuiltinModule("module").createRequire(import.meta.url);
  const { hook } = load("./hook.cjs") as typeof import("./hook/command");
  await hook(process.argv.slice(3)).then(() => process.exit(0), block);
} else {
  await import("./program");
}

export {};
