import { defineConfig } from "@playwright/test";
import { chromiumFlags, findChromium } from "./e2e/browser/harness/chromium.ts";

export default defineConfig({
  testDir: "e2e/browser",
  globalSetup: "./e2e/browser/harness/build.ts",
  // Each test has its own server, and mostly waits on one process at a time.
  workers: 2,
  forbidOnly: true,
  // Generous, because these only bound a failure: no test waits for time to pass.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    locale: "en-GB",
    viewport: { width: 1280, height: 800 },
    actionTimeout: 20_000,
    // A worker would hide navigations from `page.route`. The tests of it allow it again.
    serviceWorkers: "block",
    screenshot: "only-on-failure",
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: { executablePath: findChromium(), args: chromiumFlags },
  },
});
