import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const folders = (process.env.PATH ?? "").split(delimiter);

/** The system's Chromium if there is one, else Playwright's own. The headless shell opens pages much faster. */
export const LAUNCH_OPTIONS = {
  executablePath: ["chromium-headless-shell", "chromium"]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu"],
};
