// Retakes the pictures of the guides. It is no part of `make test`; see docs/contributing.md.

import { defineConfig } from "@playwright/test";
import browserTests from "../../../playwright.config.ts";

export default defineConfig({
  ...browserTests,
  testDir: ".",
  globalSetup: "../../browser/harness/build.ts",
  use: { ...browserTests.use, viewport: { width: 1100, height: 680 } },
});
