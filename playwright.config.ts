import { defineConfig } from "@playwright/test";
import { LAUNCH_OPTIONS } from "./e2e/support/chromium";

export default defineConfig({
  testDir: "e2e/browser",
  workers: 2,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1280, height: 900 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: LAUNCH_OPTIONS,
  },
});
