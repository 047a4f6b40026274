import { createRequire } from "node:module";
import { dirname } from "node:path";

/** Where Holdpoint is installed or cloned, and so where its build is. */
export function packageFolder(): string {
  return dirname(createRequire(import.meta.url).resolve("holdpoint/package.json"));
}
