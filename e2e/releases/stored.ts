import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The versions that have a folder here. */
export const RELEASES = readdirSync(import.meta.dirname).filter((name) => /^\d+\.\d+\.\d+/.test(name));

export const storedFile = (release: string, name: string) => join(import.meta.dirname, release, name);

export const storedJson = (release: string, name: string) =>
  JSON.parse(readFileSync(storedFile(release, name), "utf8"));
