import { defineConfig } from "@playwright/test";

// Playwright only runs these tests. It can drive no Firefox or WebKit but its own builds of them.
export default defineConfig({
  globalSetup: "../browser/harness/build.ts",
  outputDir: "../../test-results/other-browsers",
  workers: 1,
  forbidOnly: true,
  // Generous, because these only bound a failure.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
});
