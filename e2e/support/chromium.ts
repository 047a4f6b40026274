import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const folders = (process.env.PATH ?? "").split(delimiter);

const installed = (...names: string[]) =>
  names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);

/** The system's Chromium if there is one, else Playwright's own. The headless shell opens pages much faster. */
export const LAUNCH_OPTIONS = {
  executablePath: installed("chromium-headless-shell", "chromium"),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu"],
};

/** The headless shell refuses to show notifications. This one finds no host by name, and so no real push service. */
export const FULL_CHROMIUM = {
  executablePath: installed("chromium") ?? chromium.executablePath(),
  args: [
    ...LAUNCH_OPTIONS.args,
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
};
