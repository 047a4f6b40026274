import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The system's Chromium if there is one, else Playwright's own. */
export const LAUNCH_OPTIONS = {
  executablePath: (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
};
